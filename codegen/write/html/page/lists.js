// The pages that list things: the device's, and a module's.

const moduleLink = module => element("a", {href: linkTo(module)}, module.name);
/** A long name may wrap after a dot or an underscore, so that it does not squeeze the other columns. */
const breakable = name => name.length <= 24 ? name : name.split(/(?<=[._])/).flatMap(part => [part, element("wbr")]);
const changedPaths = new Map();

const sectionTitles = {families: "Families", folds: "Folds", changes: "Changed by overlays"};
const heading = id => element("h2", {id}, sectionTitles[id]);

/** Links to the sections at the end of a page. `sections` has the rows of each, and an empty one is left out. */
function sectionLinks(module, sections) {
  const link = ([id, rows]) => rows.length > 0 && element("a", {href: linkTo(module, [], {section: id})}, `${sectionTitles[id]} (${rows.length})`);
  return element("p.sections", null, Object.entries(sections).map(link));
}

const sectionTables = ({families, folds, changes}) => [familyTable(families), foldTable(folds), changeTable(changes)];

/** The folds of a module, each with the module. */
const foldsOf = module => (device.folds[module.layout] ?? []).map(fold => ({module, fold}));

/** The link to what a change is about, if that still exists. */
function changeLink(change) {
  const module = device.modules[change.module];
  if (!module) return change.name;
  if (!changedPaths.has(module.layout))
    changedPaths.set(module.layout, new Map(pathsIn(layouts[module.layout], 1).map(path => [registerOf(path).changed, path])));
  const path = change.register === undefined ? [] : changedPaths.get(module.layout).get(change.register);
  return element("a", {href: linkTo(module, path)}, change.name);
}

function changeTable(changes) {
  const cells = each => [changeLink(each), `${each.part} ${each.kind}`, each.before && element("del", null, each.before), each.after && element("ins", null, each.after)];
  return changes.length > 0 && [heading("changes"), table("changes", ["Part", "Change", "Before", "After"], changes, cells)];
}

/** Links to the first few of `modules`. */
function moduleList(modules) {
  return [modules.slice(0, 12).map(each => [moduleLink(each), " "]), modules.length > 12 && `and ${modules.length - 12} more`];
}

function familyTable(families) {
  const cells = each => [each.name, moduleList(each.modules.map(index => device.modules[index])), [
    [each.about, ...each.notes].map(line => line && element("p", null, line)),
    copyable(`tilehal::handle<Bus, decltype(${device.cpp}::${each.cpp})>`)]];
  return families.length > 0 && [heading("families"), table("families", ["Family", "Modules", "One handle for all of them"], families, cells)];
}

function foldTable(folds) {
  const cells = ({module, fold}) => {
    const [first] = pathsAt(layouts[module.layout], BigInt(fold.offset));
    return [element("a", {href: linkTo(module, first?.[0])}, breakable(`${module.name}.${fold.name}`)), counted(fold.count, fold.of),
      [fold.about && element("p", null, fold.about), copyable(`${device.cpp}::${module.cpp}.${fold.cpp}`)]];
  };
  return folds.length > 0 && [heading("folds"), table("folds", ["Fold", "Elements", "One array for all of them"], folds, cells)];
}

function devicePage() {
  const sections = {families: device.families, folds: device.modules.flatMap(foldsOf), changes: device.changes};
  const counts = layouts.map(registerCount), tiled = device.modules.filter(each => each.grid);
  const total = device.modules.reduce((sum, each) => sum + counts[each.layout], 0);
  const moduleTable = (name, modules) => modules.length > 0 && table(name, ["Address", "Module", "Registers", "Description"], modules,
    each => [code(addressText(each)), moduleLink(each), counts[each.layout].toLocaleString("en"), each.about]);
  const byAddress = (a, b) => a.relative - b.relative || Number(BigInt(a.address) - BigInt(b.address));
  const map = tiled.length > 0 && tileMap(tiled), untiled = device.modules.filter(each => !each.grid).sort(byAddress);
  return [
    element("h1", null, device.name),
    device.about && element("p.lead", null, device.about),
    facts([["Modules", String(device.modules.length)], [map ? "Registers, each grid counted once" : "Registers", total.toLocaleString("en")],
      ["C++", [copyable("#include <tilehal/tilehal.hpp>"), " ", copyable(`#include "${device.cpp}.hpp"`)]]]),
    sectionLinks(null, sections),
    map && otherTileWarning("There is nothing", map.current),
    device.modules.some(each => each.relative) && baseInput(),
    map && [map.shown, element("h2", null, `Tile ${map.current}`), moduleTable("on-tile", tiled.filter(each => hasTile(each, map.current)))],
    untiled.length > 0 && [element("h2", null, map ? "Outside the grid" : "Memory map"), moduleTable("memory-map", untiled)],
    sectionTables(sections)];
}

function modulePage(module) {
  const tile = tileOf(module), index = device.modules.indexOf(module), name = `${device.cpp}::${module.cpp}`;
  const paths = pathsIn(layouts[module.layout], 1).map(path => ({path, offset: offsetOf(path)})).sort((a, b) => Number(a.offset - b.offset));
  const cells = ({path, offset}) => {
    const register = registerOf(path), named = register.fields.filter(field => field.cpp || !field.name);
    const kinds = new Map(named.map(field => [field.access, field]));
    return [code(addressText(module, offset)),
      [element("a", {href: linkTo(module, path)}, breakable(path.map(step => rangeName(step.member)).join("."))),
        register.changed !== undefined && element("span.badge.overlay", null, "overlay")],
      [...kinds.values()].map(accessBadge),
      register.window ? `${register.size} bytes` : code(register.unknown ? "?" : hex(BigInt(register.reset), Math.min(8, Math.ceil(register.width / 4)))),
      register.about];
  };
  const sections = {families: device.families.filter(each => each.modules.includes(index)), folds: foldsOf(module),
    changes: device.changes.filter(each => each.module === index)};
  const alike = device.modules.filter(each => each !== module && each.layout === module.layout);
  return [
    element("h1", null, module.name),
    module.about && element("p.lead", null, module.about),
    otherTileWarning(`${module.name} is not`, tile),
    facts([
      [tile ? `Address on tile ${tile}` : "Address", element("span", {id: "address"}, copyable(addressText(module)))],
      ["Registers", registerCount(layouts[module.layout]).toLocaleString("en")],
      ["Interrupts", module.interrupts?.map(each => `${each.name} (${each.number})`).join(", ")],
      ["Same layout", alike.length > 0 && moduleList(alike)],
      ["C++", copyable(`auto handle = tilehal::open(bus, ${module.relative ? `tilehal::based(${name}, base)` : name}${tile ? `, {.column = ${tile[0]}, .row = ${tile[1]}}` : ""});`)]]),
    sectionLinks(module, sections),
    module.relative && baseInput(),
    tile && tileMap([module]).shown,
    table("registers", ["Address", "Register", "Access", "Reset", "Description"], paths, cells),
    sectionTables(sections)];
}
