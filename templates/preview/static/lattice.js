// A board's cells, named REGION.ROW.INDEX, as the painter moves among them and writes them down.

const REGIONS = [1, 2, 3, 4, 5, 6];

export const numbersOf = (name) => name.split(".").map(Number);

/** The same cell in each of the six regions. */
export const turnsOf = (name) => REGIONS.map((region) => name.replace(/^\d/, region));

/** The six maps of a design file, from each cell's kind. The cells come in the board's own order. */
export function mapsOf(kinds) {
  const regions = REGIONS.map(() => []);
  for (const [name, kind] of Object.entries(kinds)) {
    const [region, row] = numbersOf(name);
    regions[region - 1][row - 1] = (regions[region - 1][row - 1] ?? "") + kind;
  }
  return regions.map((rows) => rows.reverse().map((row, indent) => `${" ".repeat(indent)}${row}\n`).join(""));
}

/** Each cell's kind, from the six maps as a design file may have them. */
export function kindsOf(maps) {
  const kinds = {};
  maps.forEach((map, region) => {
    const rows = map.split("\n").map((row) => row.replace(/\s/g, "").toUpperCase().replaceAll("Z", "z"));
    rows.filter(Boolean).reverse().forEach((row, at) => {
      [...row].forEach((kind, place) => (kinds[`${region + 1}.${at + 1}.${place + 1}`] = kind));
    });
  });
  return kinds;
}

/** The middle of the box around a triangle, which is level for a whole row of them. */
export function middleOf(corners) {
  const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;
  return [0, 1].map((axis) => middle(corners.map((corner) => corner[axis])));
}

/** The nearest of `cells` in the direction (dx, dy) from `from`. Straying to the side counts extra. */
export function nextCell(cells, from, [dx, dy]) {
  const cost = ({ middle }) => {
    const [x, y] = [middle[0] - from.middle[0], middle[1] - from.middle[1]];
    const ahead = x * dx + y * dy;
    return ahead > 0.1 ? ahead + 3 * Math.abs(x * dy - y * dx) : Infinity;
  };
  return cells.reduce((best, cell) => (cost(cell) < cost(best) ? cell : best), from);
}
