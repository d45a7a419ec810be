// The device, and questions about it. Numbers that may pass 53 bits are hexadecimal strings.
//
//   every part   name ("%s" stands for an array's label), about?, cpp?
//   device       modules, families, folds (a list for each layout), enums, changes
//   module       layout (an index), address, relative, grid? {columns, rows}, aliases?, interrupts?
//   family       modules (indices), notes (on what it leaves out)
//   fold         offset (of its first register), count, of (what an element is)
//   layout       a list of members
//   member       offset, array? {count, stride, first, labels?, cpp}; a cluster has members
//   register     width, size, reset, unknown?, word?, window?, traits?, twin? {acts, on}, changed?, fields
//   field        lsb, bits, access, traits?, range?, always?, enum? (an index). A register with none has one, unnamed.
//   enumerator   value, ignored?, fallback?, only?
//
// A *path* leads to one register: a list of steps {member, position, siblings}, from the outermost cluster.

const {layouts, device} = JSON.parse(document.getElementById("data").textContent);

/** What the reader has chosen, which links carry along: a tile [column, row], and the run-time base. */
const chosen = {tile: null, base: null};

const labelOf = (array, position) => array.labels?.[position] ?? String(array.first + position);

function elementName(member, position) {
  return member.array ? member.name.replace("%s", () => labelOf(member.array, position)) : member.name;
}

/** "CH{0..7}" for an array. */
function rangeName({name, array}) {
  return array ? name.replace("%s", () => `{${labelOf(array, 0)}..${labelOf(array, array.count - 1)}}`) : name;
}

const pathName = path => path.map(step => elementName(step.member, step.position)).join(".");
const registerOf = path => path.at(-1).member;

function offsetOf(path) {
  const add = (sum, {member, position}) => sum + BigInt(member.offset) + BigInt(position) * BigInt(member.array?.stride ?? 0);
  return path.reduce(add, 0n);
}

/** The path to each register. An array gives at most `most` elements, shared with the arrays in it. */
function pathsIn(members, most, outer = [], found = []) {
  for (const member of members) {
    const count = Math.min(member.array?.count ?? 1, most);
    for (let position = 0; position < count; ++position) {
      const path = [...outer, {member, position, siblings: members}];
      if (member.members) pathsIn(member.members, Math.floor(most / count), path, found);
      else found.push(path);
    }
  }
  return found;
}

function registerCount(members) {
  return members.reduce((sum, each) => sum + (each.array?.count ?? 1) * (each.members ? registerCount(each.members) : 1), 0);
}

// Grids

function hasNumber(axis, number) {
  return number >= axis.first && number <= axis.last && !(BigInt(axis.gaps) >> BigInt(number - axis.first) & 1n);
}

const hasTile = ({grid}, [column, row]) => !!grid && hasNumber(grid.columns, column) && hasNumber(grid.rows, row);

/** The chosen tile if the module is on it, and otherwise its first. Null without a grid. */
function tileOf(module) {
  if (!module.grid) return null;
  return chosen.tile && hasTile(module, chosen.tile) ? chosen.tile : [module.grid.columns.first, module.grid.rows.first];
}

function moduleAddress(module, tile = tileOf(module)) {
  const address = BigInt(module.address) + (module.relative ? chosen.base ?? 0n : 0n);
  if (!tile) return address;
  return address + BigInt(tile[0]) * BigInt(module.grid.columns.stride) + BigInt(tile[1]) * BigInt(module.grid.rows.stride);
}

function addressText(module, offset = 0n, tile = tileOf(module)) {
  return (module.relative && chosen.base === null ? "base+" : "") + hex(moduleAddress(module, tile) + offset);
}

// Look-up by address

const extents = new WeakMap();

/** The offset after the last byte of some members. */
function endOf(members) {
  if (!extents.has(members)) {
    const ends = members.map(each => BigInt(each.offset) + sizeOf(each) + BigInt((each.array?.count ?? 1) - 1) * BigInt(each.array?.stride ?? 0));
    extents.set(members, ends.reduce((a, b) => (a > b ? a : b), 0n));
  }
  return extents.get(members);
}

const sizeOf = member => (member.members ? endOf(member.members) : BigInt(member.size));

/** Each n in first..last for which `offset - n * stride` lies in 0..size-1, with that remainder. */
function* stepsTo(offset, first, last, stride, size) {
  if (offset < 0n) return;
  for (let n = stride ? Math.min(last, Number(offset / stride)) : last; n >= first; --n) {
    const rest = offset - BigInt(n) * stride;
    if (rest >= size) return;
    yield [n, rest];
  }
}

function* pathsAt(members, offset, outer = []) {
  for (const member of members) {
    const {count = 1, stride = 0} = member.array ?? {};
    for (const [position, rest] of stepsTo(offset - BigInt(member.offset), 0, count - 1, BigInt(stride), sizeOf(member))) {
      const path = [...outer, {member, position, siblings: members}];
      if (member.members) yield* pathsAt(member.members, rest, path);
      else yield [path, rest];
    }
  }
}

function* tilesAt(module, address) {
  const offset = address - moduleAddress(module, null);
  if (!module.grid) return offset >= 0n && (yield [null, offset]);
  const {columns, rows} = module.grid, size = endOf(layouts[module.layout]), rowStride = BigInt(rows.stride);
  for (const [column, rest] of stepsTo(offset, columns.first, columns.last, BigInt(columns.stride), BigInt(rows.last) * rowStride + size))
    for (const [row, inTile] of stepsTo(rest, rows.first, rows.last, rowStride, size))
      if (hasTile(module, [column, row])) yield [[column, row], inTile];
}

/** Every register that has a byte at `address`, or has an alias there. */
function registersAt(address) {
  const found = [];
  for (const module of device.modules)
    for (const [alias, distance] of [["", 0], ...Object.entries(module.aliases ?? {})])
      for (const [tile, offset] of tilesAt(module, address - BigInt(distance)))
        for (const [path, inside] of pathsAt(layouts[module.layout], offset)) found.push({module, tile, path, inside, alias});
  return found;
}

// Links: #/MODULE/CLUSTER/REGISTER?tile=3,2&field=NAME&value=0x1f. A second part of one name is NAME~2.

function segment(name, namesakesBefore) {
  return encodeURIComponent(name).replaceAll("~", "%7E") + (namesakesBefore ? `~${namesakesBefore + 1}` : "");
}

/** The position at which `member` has this name, or -1. */
function positionNamed(member, name) {
  const mark = member.array ? member.name.indexOf("%s") : -1;
  if (mark < 0) return member.name === name ? 0 : -1;
  const label = name.slice(mark, name.length - (member.name.length - mark - 2));
  const position = member.array.labels?.indexOf(label) ?? Number(label) - member.array.first;
  return position >= 0 && position < member.array.count && elementName(member, position) === name ? position : -1;
}

const nameCounts = new WeakMap();

function stepSegment({member, position, siblings}) {
  if (!nameCounts.has(siblings)) {
    const byName = new Map();
    for (const each of siblings) byName.set(each.name, (byName.get(each.name) ?? 0) + 1);
    nameCounts.set(siblings, {byName, arrays: siblings.filter(each => each.array)});
  }
  const name = elementName(member, position), {byName, arrays} = nameCounts.get(siblings);
  const isNamesake = each => each !== member && positionNamed(each, name) >= 0;
  const hasNamesakes = (byName.get(name) ?? 0) > (member.name === name ? 1 : 0) || arrays.some(isNamesake);
  return segment(name, hasNamesakes && siblings.slice(0, siblings.indexOf(member)).filter(isNamesake).length);
}

function linkTo(module, path = [], parameters = {}) {
  const all = {tile: chosen.tile, base: chosen.base === null ? null : hex(chosen.base), ...parameters};
  const query = Object.entries(all).filter(([, value]) => value).map(([key, value]) => `${key}=${encodeURIComponent(value).replace("%2C", ",")}`);
  const steps = module ? [stepSegment({member: module, siblings: device.modules}), ...path.map(stepSegment)] : [];
  return `#/${steps.join("/")}${query.length ? "?" : ""}${query.join("&")}`;
}

/** The module and path that a link's segments name. Null if they name nothing. */
function resolve(segments) {
  const steps = [];
  let siblings = device.modules;
  for (const each of segments) {
    const [encoded, nth = 1] = each.split("~"), name = decodeURIComponent(encoded);
    const member = siblings?.filter(sibling => positionNamed(sibling, name) >= 0)[nth - 1];
    if (!member) return null;
    steps.push({member, position: positionNamed(member, name), siblings});
    siblings = steps.length === 1 ? layouts[member.layout] : member.members;
  }
  return {module: steps[0]?.member, path: steps.slice(1)};
}

// C++

/** How C++ names a register. An element of a long array has no name, so `at` goes on the handle. */
function spellingOf(module, path) {
  let name = `${device.cpp}::${module.cpp}`, handle = "handle";
  for (const {member, position} of path) {
    const own = member.array?.cpp[position];
    name += `.${own ?? member.cpp}`;
    if (!member.array || own) continue;
    const indices = labelOf(member.array, position).replaceAll("][", ", ");
    handle += `.at(${name}, ${/^[\d, ]+$/.test(indices) ? indices : position})`;
  }
  return {name, handle};
}
