# srcirls-watch as a plain user, with all that it keeps in one volume.
#
#   podman build -t srcirls .
#   podman run -v srcirls:/var/lib/srcirls -p 127.0.0.1:8420:8420 srcirls
ARG BASE=debian:12

FROM $BASE AS build
COPY . /src
RUN /src/scripts/package

FROM $BASE
# The volume outlives the image, so its owner's number must not depend on which
# packages made users first.
RUN groupadd --system --gid 842 srcirls && \
  useradd --system --uid 842 --gid 842 --home-dir /var/lib/srcirls --shell /usr/sbin/nologin srcirls
RUN --mount=from=build,source=/src/build,target=/packages \
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    /packages/srcirls_*.deb ca-certificates fonts-dejavu-core glib-networking gstreamer1.0-libav \
    gstreamer1.0-plugins-bad && \
  rm -rf /var/lib/apt/lists/*
COPY examples/start-container /usr/local/bin/
USER srcirls
ENV HOME=/var/lib/srcirls
WORKDIR /var/lib/srcirls
VOLUME /var/lib/srcirls
EXPOSE 8420
CMD ["start-container"]
