// The grid as a map, with the highest row on top.

/** The numbers of one axis that the map shows: all, or `most` of them around the chosen one. */
function shownNumbers(modules, axis, centre, most) {
  const first = Math.min(...modules.map(each => each.grid[axis].first));
  const last = Math.max(...modules.map(each => each.grid[axis].last));
  const start = Math.max(first, Math.min(centre - most / 2, last - most + 1));
  return {first, last, numbers: Array.from({length: Math.min(most, last - start + 1)}, (_, i) => start + i)};
}

/** A map of the tiles that `modules` are on. Tiles that have the same modules have one colour. */
function tileMap(modules) {
  const onMap = tile => modules.some(each => hasTile(each, tile));
  const current = chosen.tile && onMap(chosen.tile) ? chosen.tile : tileOf(modules[0]);
  const columns = shownNumbers(modules, "columns", current[0], 64), rows = shownNumbers(modules, "rows", current[1], 32);
  const choose = tile => {
    change({tile});
    document.getElementById(`tile-${tile.join("-")}`).focus();
  };
  const kinds = new Map();

  const cell = tile => {
    const names = modules.filter(each => hasTile(each, tile)).map(each => each.name).join(", ");
    if (!names) return element("span");
    if (!kinds.has(names)) kinds.set(names, kinds.size % 6);
    const isCurrent = String(tile) === String(current), label = `Tile ${tile}: ${names}`;
    return element(`button.kind${kinds.get(names)}`, {type: "button", id: `tile-${tile.join("-")}`, title: label,
      "aria-label": label, "aria-pressed": String(isCurrent), tabindex: isCurrent ? 0 : -1, onclick: () => choose(tile)});
  };
  const rowTick = row => element("span.tick.row", null, row);
  const columnTick = column => element("span.tick", null, (!everyFifth || column % 5 === 0) && String(column));
  const everyFifth = columns.numbers.length > 20;
  const grid = element("div.tiles", {role: "group", "aria-label": "Tiles", style: `--columns: ${columns.numbers.length}`},
    [...rows.numbers].reverse().map(row => [rowTick(row), columns.numbers.map(column => cell([column, row]))]),
    rowTick(), columns.numbers.map(columnTick));
  moveByArrows(grid, (button, right, up) => {
    const [column, row] = button.id.split("-").slice(1).map(Number);
    for (let distance = 1; distance < 64; ++distance) {
      const next = document.getElementById(`tile-${column + right * distance}-${row + up * distance}`);
      if (next) return next;
    }
  }, next => next.click());

  const number = (label, index, range) => element("label", null, label, numberBox(`tile-${label}`, current[index], range, typed => {
    const tile = current.with(index, typed);
    return onMap(tile) ? change({tile}) : `There is no tile ${tile} here`;
  }));
  const legend = kinds.size > 1 && [...kinds].map(([names, kind]) => element("span.legend", null, element(`i.kind${kind}`), names));
  return {current, shown: element("section.map", null, element("div.scrolls", null, grid),
    element("div.controls", null, number("Column", 0, columns), number("Row", 1, rows), legend))};
}

/** Scrolls the map sideways, if the chosen tile is out of view or under the row numbers. */
function revealTile() {
  const map = document.querySelector(".scrolls");
  if (!map) return;
  const [frame, numbers, tile] = [map, map.querySelector(".row"), map.querySelector("[aria-pressed=true]")].map(each => each.getBoundingClientRect());
  if (tile.left < numbers.right || tile.right > frame.right) map.scrollLeft += tile.left - frame.left - frame.width / 2;
}

/** A warning that the page shows the tile `shown`, if the reader chose another. */
function otherTileWarning(lacking, shown) {
  return shown && chosen.tile && String(shown) !== String(chosen.tile) &&
    element("p.warning", {role: "alert"}, `${lacking} on tile ${chosen.tile}. The addresses below are those of tile ${shown}.`);
}

/** The box for the base of modules that are placed at run time. */
function baseInput() {
  const shown = chosen.base === null ? "" : hex(chosen.base);
  const set = ({target}) => {
    const base = parseNumber(target.value);
    if (target.value.trim() === "" || (base !== null && base >= 0n)) return change({base: base === null ? null : hex(base)});
    announce("A base is a number, such as 0x20000000");
    target.value = shown;
  };
  return element("div.controls", null, element("label", null, "Base given at run time",
    element("input.kept", {id: "base", value: shown, placeholder: "0x0", onchange: set})));
}
