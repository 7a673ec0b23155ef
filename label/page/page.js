// The page of `srcirls-label --html`. page.c writes the data that it shows.
// Names and paths only ever become text nodes.

/**
 * @typedef {object} Person
 * @property {string} label
 * @property {'known' | 'stranger' | 'unknown' | 'undecided'} kind
 * @property {number} seconds On screen.
 * @property {number} videos
 * @property {number[]} pictures The best first.
 * @property {string} [folder] Of a group of strangers.
 */

/**
 * A picture of -1 is none. If the video has a key, the anchor gives a time, and the face's place at that time.
 * @typedef {[person: number, start: number, end: number, score: number, picture: number, ...anchor: number[]]} Appearance
 * @typedef {{name: string, url: string | null, photo?: true, key?: string, duration: number, appearances: Appearance[]}} Video
 * @typedef {{video: Video, appearance: Appearance}} Hit
 */

const BATCH = 20;
const AXIS_STEPS = 4;

// Start this far into a frame, or rounding may show the one before.
const INTO_FRAME = 0.002;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{people: Person[], videos: Video[], gallery?: string}} */
const archive = JSON.parse(byId('archive').textContent ?? '');
/** @type {string[]} */
const pictures = JSON.parse(byId('pictures').textContent ?? '');
const screen = /** @type {HTMLVideoElement} */ (byId('video'));
const photo = /** @type {HTMLImageElement} */ (byId('photo'));
const who = /** @type {HTMLInputElement} */ (byId('who'));
const nobody = /** @type {HTMLInputElement} */ (byId('nobody'));
const search = /** @type {HTMLInputElement} */ (byId('search'));

/**
 * The person who is shown alone.
 * @type {Person | null}
 */
let chosen = null;
/**
 * Every appearance that passes the filters, in the page's order.
 * @type {Hit[]}
 */
let hits = [];
/** @type {Hit | null} */
let playing = null;
/**
 * The bar and the card of each appearance.
 * @type {Map<Appearance, HTMLElement[]>}
 */
const buttons = new Map();

/**
 * What the user has named or corrected, each as a line for `srcirls-label --apply`.
 * @type {Map<Person | Appearance, {name: string | null, folder?: string, video?: string, time?: number, x?: number, y?: number}>}
 */
const changes = new Map();

// Pieces

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {number} index */
function picture(index, classes = '') {
  return Object.assign(make('img', classes), { alt: '', src: pictures[index] });
}

/**
 * 0:07, 12:34 or 1:02:03.
 * @param {number} seconds
 */
function clock(seconds, decimals = 0) {
  const rounded = Number(seconds.toFixed(decimals));
  const minutes = Math.floor(rounded / 60);
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, '0');
  if (minutes < 60) return `${minutes}:${rest}`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${rest}`;
}

/** @param {Appearance} appearance */
const span = ([, start, end]) => `${clock(start, 1)}–${clock(end, 1)}`;

/** @param {Person} person */
const total = ({ seconds }) => clock(seconds, seconds < 60 ? 1 : 0);

/** @param {number} n @param {string} noun */
const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** @type {WeakMap<HTMLElement, IntersectionObserver>} */
const observers = new WeakMap();

/**
 * Fills a list a batch at a time, as its end scrolls into view.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 */
function fill(list, items, render) {
  let shown = 0;
  const observer = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) showMore();
  });

  function showMore() {
    const batch = items.slice(shown, (shown += BATCH)).map(render);
    observer.disconnect();
    list.append(...batch);
    if (shown < items.length) batch.slice(BATCH / 2).forEach((element) => observer.observe(element));
  }

  observers.get(list)?.disconnect();
  observers.set(list, observer);
  list.replaceChildren();
  showMore();
}

// The player

/** @param {Hit | null} hit */
function setPlaying(hit) {
  if (playing) buttons.get(playing.appearance)?.forEach((button) => button.classList.remove('current'));
  if (hit) buttons.get(hit.appearance)?.forEach((button) => button.classList.add('current'));
  playing = hit;
  byId('player').hidden = !hit;
  byId('previous').toggleAttribute('disabled', !neighbour(-1));
  byId('next').toggleAttribute('disabled', !neighbour(1));
}

/** @param {number} step @returns {Hit | undefined} */
function neighbour(step) {
  const index = hits.findIndex((hit) => hit.appearance === playing?.appearance);
  return index < 0 ? undefined : hits[index + step];
}

/** @param {string} cause */
function showProblem(cause) {
  if (!playing) return;
  const { video, appearance } = playing;
  screen.pause();
  screen.hidden = photo.hidden = true;
  byId('problem').hidden = false;
  byId('problem').textContent = video.photo
    ? `This browser cannot show ${video.name}: ${cause}.`
    : `This browser cannot play ${video.name}: ${cause}. Open it in a video player, at ${clock(appearance[1])}.`;
}

/** @param {Hit | undefined} hit */
function play(hit) {
  if (!hit) return;
  const { video, appearance } = hit;
  const loaded = playing?.video.url === video.url && !screen.hidden;

  setPlaying(hit);
  showCorrection(hit);
  byId('playing').replaceChildren(
    make('bdi', '', `${archive.people[appearance[0]].label}, ${span(appearance)}`),
    make('small', '', make('bdi', '', video.name)),
  );
  if (!video.url) {
    showProblem('it is not a file, and the page loads nothing from the network');
    return;
  }
  screen.hidden = Boolean(video.photo);
  photo.hidden = !video.photo;
  byId('problem').hidden = true;
  if (video.photo) {
    screen.pause();
    photo.src = video.url;
    return;
  }
  if (!loaded) screen.src = video.url;
  screen.currentTime = appearance[1] + INTO_FRAME;
  // A failure also comes as an error event; if autoplay is off, the controls remain.
  screen.play().catch(() => {});
}

function closePlayer() {
  setPlaying(null);
  screen.removeAttribute('src');
  screen.load();
}

// Videos

/** @param {Hit} hit @param {string} classes @param {...Node} children */
function playButton(hit, classes, ...children) {
  const person = archive.people[hit.appearance[0]];
  const button = make('button', `${classes} ${person.kind}`, ...children);
  const score = person.kind === 'known' ? `, score ${hit.appearance[3].toFixed(2)}` : '';

  button.title = `${person.label}, ${span(hit.appearance)}${score}`;
  button.classList.toggle('current', hit.appearance === playing?.appearance);
  button.addEventListener('click', () => play(hit));
  buttons.set(hit.appearance, [...(buttons.get(hit.appearance) ?? []), button]);
  return button;
}

/** @param {Video} video */
function renderTimeline(video) {
  /** @type {Map<number, HTMLElement>} */
  const lanes = new Map();
  const timeline = make('div', 'timeline');
  const axis = make('div', 'axis');

  for (const appearance of video.appearances) {
    const [person, start, end] = appearance;
    const bar = playButton({ video, appearance }, 'bar');
    const lane = lanes.get(person) ?? make('div', 'lane');

    bar.style.left = `${(100 * start) / video.duration}%`;
    bar.style.width = `${(100 * (end - start)) / video.duration}%`;
    lane.append(bar);
    lanes.set(person, lane);
  }
  for (const [person, lane] of [...lanes].sort(([a], [b]) => a - b)) {
    timeline.append(make('bdi', '', archive.people[person].label), lane);
  }
  for (let step = 0; step <= AXIS_STEPS; step++) {
    axis.append(make('small', '', clock((video.duration * step) / AXIS_STEPS, video.duration < 20 ? 1 : 0)));
  }
  timeline.append(axis);
  return timeline;
}

/** @param {Video} video */
function renderVideo(video) {
  const { appearances } = video;
  const about = appearances.length ? count(appearances.length, 'appearance') : 'No faces';
  const section = make('section', 'video', make('header', '', make('h2', '', video.name), make('small', '', about)));
  const cards = make('div', 'cards');

  for (const appearance of appearances) {
    const [person, , , , index] = appearance;
    if (index < 0) continue;
    cards.append(playButton({ video, appearance }, 'card',
      picture(index), make('bdi', '', archive.people[person].label), make('small', '', span(appearance))));
  }
  if (appearances.length) section.append(renderTimeline(video), cards);
  return section;
}

// Names and corrections

/**
 * One word for a POSIX shell.
 * @param {string} text
 */
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A terminal acts on control characters, even between quotes.
 * @param {HTMLInputElement} input
 */
const typedName = (input) => input.value.replace(/\p{Cc}/gu, ' ').trim();

function showChanges() {
  const lines = [...changes.values()].map((change) => JSON.stringify(change));
  const names = new Set(archive.people.filter(({ kind }) => kind === 'known').map(({ label }) => label));

  for (const { name, folder } of changes.values()) {
    if (name && folder) names.add(name);
  }
  byId('names').replaceChildren(...[...names].map((name) => new Option(name)));
  byId('changes').hidden = lines.length === 0;
  byId('changed').textContent = `You have made ${count(lines.length, 'change')}.`;
  byId('command').textContent =
    [`srcirls-label --apply ${quote(archive.gallery ?? '')} - <<'END'`, ...lines, 'END\n'].join('\n');
  byId('copy').textContent = 'Copy';
}

/** @param {Hit} hit */
function showCorrection({ video, appearance }) {
  const name = changes.get(appearance)?.name;

  byId('correction').hidden = !video.key;
  who.value = name ?? '';
  who.disabled = nobody.checked = name === null;
}

function correct() {
  if (!playing) return;
  const { video, appearance } = playing;
  const [time, x, y] = appearance.slice(-3);
  const name = nobody.checked ? null : typedName(who);

  if (name === '') changes.delete(appearance);
  else changes.set(appearance, { name, video: video.key, time, x, y });
  who.disabled = nobody.checked;
  showChanges();
}

/** @param {Person} group */
function renderGroup(group) {
  const name = Object.assign(make('input', ''), { placeholder: 'Name', autocomplete: 'off' });

  name.setAttribute('aria-label', `Name for ${group.label}`);
  name.setAttribute('list', 'names');
  name.addEventListener('input', () => {
    if (typedName(name)) changes.set(group, { name: typedName(name), folder: group.folder });
    else changes.delete(group);
    showChanges();
  });
  return make('div', 'group',
    make('div', 'faces', ...group.pictures.map((index) => picture(index))),
    make('div', 'enrol', make('bdi', '', group.label),
      make('small', '', `${total(group)} in ${count(group.videos, 'video')}`), name));
}

/**
 * Kept, so that a typed name outlasts a change of filter.
 * @type {Map<Person, HTMLElement>}
 */
const groupRows = new Map();

function showGroups() {
  const groups = (chosen ? [chosen] : archive.people).filter((person) => person.folder);

  byId('naming').hidden = groups.length === 0;
  fill(byId('groups'), groups, (group) => {
    const row = groupRows.get(group) ?? renderGroup(group);
    groupRows.set(group, row);
    return row;
  });
}

// Filters

function showVideos() {
  const words = search.value.normalize().toLowerCase();
  const videos = archive.videos
    .filter((video) => video.name.normalize().toLowerCase().includes(words))
    .map((video) => chosen
      ? { ...video, appearances: video.appearances.filter(([person]) => archive.people[person] === chosen) }
      : video)
    .filter((video) => !chosen || video.appearances.length > 0);

  hits = videos.flatMap((video) => video.appearances.map((appearance) => ({ video, appearance })));
  buttons.clear();
  fill(byId('videos'), videos, renderVideo);
  byId('nothing').hidden = videos.length > 0;
  byId('summary').textContent = `${count(hits.length, 'appearance')} in ${count(videos.length, 'video')}`;
  setPlaying(playing);
  scrollTo(0, 0);
}

/** @param {Person | null} person Null stands for everyone. */
function renderPerson(person) {
  const button = make('button', `person ${person?.kind ?? ''}`,
    person?.pictures.length ? picture(person.pictures[0], 'avatar') : make('span', 'avatar', person ? '?' : 'All'),
    make('span', '', make('bdi', '', person?.label ?? 'Everyone'),
      make('small', '', count(person?.videos ?? archive.videos.length, 'video'))),
    make('small', '', person ? total(person) : 'On screen'));

  button.title = person?.label ?? '';
  button.setAttribute('aria-pressed', String(person === chosen));
  button.addEventListener('click', () => {
    byId('people').querySelector('[aria-pressed="true"]')?.setAttribute('aria-pressed', 'false');
    button.setAttribute('aria-pressed', 'true');
    chosen = person;
    showGroups();
    showVideos();
  });
  return button;
}

for (const element of [screen, photo]) {
  element.addEventListener('error', () => showProblem('its format is not supported, or it has been moved'));
}
screen.addEventListener('loadedmetadata', () => {
  // A browser that knows only the sound's format plays that, and reports nothing.
  if (screen.videoWidth === 0) showProblem('the format of its picture is not supported');
});
byId('previous').addEventListener('click', () => play(neighbour(-1)));
byId('next').addEventListener('click', () => play(neighbour(1)));
byId('close').addEventListener('click', closePlayer);
addEventListener('keydown', (event) => {
  if (event.key === 'Escape') closePlayer();
});
search.addEventListener('input', showVideos);
byId('correction').addEventListener('input', correct);
byId('copy').addEventListener('click', async () => {
  getSelection()?.selectAllChildren(byId('command'));
  await navigator.clipboard.writeText(byId('command').textContent ?? '');
  byId('copy').textContent = 'Copied';
});

fill(byId('people'), [null, ...archive.people], renderPerson);
showChanges();
showGroups();
showVideos();

export {};
