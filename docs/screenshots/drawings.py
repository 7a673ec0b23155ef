"""Drawn people and places, as SVG."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    skin: str
    hair: str
    coat: str
    long_hair: bool = False
    glasses: bool = False
    beard: bool = False

    def draw(self, x: float, y: float, scale: float, tilt: float = 0) -> str:
        """The face is about 60 by 76 units, around (x, y)."""
        behind = '<rect x="-39" y="-46" width="78" height="112" rx="37"/>' * self.long_hair
        beard = '<path d="M-30 4q2 38 30 38t30-38q-8 12-30 10T-30 4"/>' * self.beard
        glasses = '<circle cx="-13" r="10"/><circle cx="13" r="10"/><path d="M-3 0h6"/>'
        return f"""<g transform="translate({x} {y}) scale({scale})">
          <g fill="{self.hair}">{behind}</g>
          <path d="M-68 260V104q0-52 68-52t68 52v156z" fill="{self.coat}"/>
          <path d="M-12 30h24v24q-12 14-24 0z" fill="{self.skin}"/>
          <path d="M-12 30h24v24q-12 14-24 0z" opacity=".12"/>
          <g transform="rotate({tilt})">
            <g fill="{self.skin}"><ellipse rx="30" ry="38"/>
              <circle cx="-30" cy="3" r="6"/><circle cx="30" cy="3" r="6"/></g>
            <g fill="{self.hair}">{beard}
              <path d="M-32-2q-6-44 32-44t32 44q-4-18-14-23-18 9-42 4-6 7-8 19"/></g>
            <g fill="#26201f"><circle cx="-12" r="2.8"/><circle cx="12" r="2.8"/></g>
            <g fill="none" stroke-linecap="round" stroke-width="2">
              <path d="M1 3l3 8h-5" stroke="#0003"/>
              <path d="M-9 21q9 8 18 0" stroke="{"#e9b9a5" if self.beard else "#7d3b33"}"/>
              <g stroke="#26201f">{glasses * self.glasses}</g></g></g></g>"""


PORCH = """<path d="M0 0h640v480H0z" fill="#cfe3ee"/><path d="M0 290h640v190H0z" fill="#a9c79a"/>
  <g fill="#7fae82"><circle cx="130" cy="190" r="72"/><circle cx="210" cy="240" r="58"/>
    <circle cx="500" cy="215" r="80"/></g>
  <path d="M0 262h640" stroke="#f7f4ec" stroke-width="70" stroke-dasharray="16 8"/>
  <path d="M280 297h90l150 183H140z" fill="#d9d0c0"/>
  <path d="M0 0h640v480h-46V34H46v446H0z" fill="#8b6f58"/>"""

HALL = """<path d="M0 0h640v480H0z" fill="#e9dfcf"/><path d="M0 380h640v100H0z" fill="#b08d6a"/>
  <path d="M50 70h150v310H50z" fill="#4f7c82" stroke="#f7f4ec" stroke-width="14"/>
  <path d="M82 104h86v96H82z" fill="#cfe3ee"/><circle cx="178" cy="240" r="6" fill="#e5c15c"/>
  <path d="M480 100h110v84H480z" fill="#d9895b" stroke="#5c4b3d" stroke-width="8"/>
  <circle cx="552" cy="130" r="14" fill="#f6dc95"/>
  <g fill="#6a9c6e"><circle cx="560" cy="300" r="42"/><circle cx="530" cy="325" r="26"/></g>
  <path d="M524 340h64l-9 62h-46z" fill="#a9593f"/>"""


def picture(content: str, width: int, height: int) -> str:
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>'


def portrait(figure: Figure, variant: int, blurred: bool = False) -> str:
    wall = ["#cfe3ee", "#e9dfcf", "#bcd4b4", "#d8d3e6"][variant % 4]
    drawn = figure.draw(96 + 3 * (variant % 5), 92, 1.35 + variant % 3 / 12, variant * 5 % 13 - 6)
    style = "filter: blur(4px)" * blurred
    return picture(
        f'<path d="M0 0h200v200H0z" fill="{wall}"/><g style="{style}">{drawn}</g>', 200, 200
    )
