// A register's page. One value is shown by the box, the bit diagram and the fields, and each edits it.

/** A register's value, and those that show it. While a box holds text that is refused, there is no value. */
class Value {
  listeners = [];
  refusal = null;
  constructor(bits) { this.bits = bits; }
  /** `listener(bits, source)` gets null for `bits` during a refusal. */
  watch(listener) {
    this.listeners.push(listener);
    listener(this.bits);
  }
  /** `source` is the input being typed in, which must not be rewritten. */
  set(bits, source, refusal = null) {
    Object.assign(this, {bits, refusal});
    for (const listener of this.listeners) listener(refusal ? null : bits, source);
  }
}

/** An input that shows `textOf(bits)`, and changes the value to `parse(text)`. If that is null, it shows `limits` instead. */
function valueInput(value, properties, {textOf, parse, limits}) {
  let beforeTyping = value.bits; // 170 is typed by way of 17, which must not outlast the refusal
  const message = element("span.refusal", {role: "alert"});
  const input = element("input", {...properties, autocomplete: "off", spellcheck: "false", onfocus: () => input.select(),
    onchange: () => (beforeTyping = value.bits),
    oninput: () => {
      const bits = parse(input.value);
      value.set(bits ?? beforeTyping, input, bits === null ? limits : null);
    }});
  value.watch((bits, source) => {
    const isRefused = bits === null && source === input;
    input.setAttribute("aria-invalid", isRefused);
    message.textContent = isRefused ? limits : "";
    if (source === input) return;
    beforeTyping = value.bits;
    // One field's refusal leaves the others' values good. The whole value is the box with an id.
    input.value = bits === null && (input.id || source.id) ? "" : textOf(value.bits);
  });
  return [input, message];
}

/** As many bits to a row as leave room for the names. */
function bitsPerRow(register) {
  const room = Math.min(document.querySelector("main").clientWidth - 48, 1100);
  const fits = count => register.fields.every(field => field.name.length * 7.5 + 8 <= field.bits * room / count);
  const count = room >= 700 ? (fits(32) ? 32 : 16) : room >= 320 && fits(16) ? 16 : 8;
  return Math.min(count, Math.ceil(register.width / 8) * 8);
}

function diagram(register, value) {
  const perRow = bitsPerRow(register), owners = [], buttons = [];
  for (const field of register.fields) // a second view of the same bits is only in the table
    if (!owners.slice(field.lsb, field.lsb + field.bits).some(Boolean))
      for (let bit = field.lsb; bit < field.lsb + field.bits; ++bit) owners[bit] = field;

  const box = (field, span) => {
    const style = `grid-column: span ${span}`;
    if (!field) return element("div.box.reserved", {style});
    return element(`div.box.${accessClass(field)}`, {style, title: field.about, onclick: () => showField(field.name)},
      element("b", null, field.name.split(/(?<=_)/).map(part => [part, element("wbr")])),
      element("small", null, `${field.access} · ${resetText(register, field)}`));
  };
  const rows = [];
  for (let low = Math.floor((register.width - 1) / perRow) * perRow; low >= 0; low -= perRow) {
    const bits = Array.from({length: perRow}, (_, i) => low + perRow - 1 - i), boxes = [];
    for (const bit of bits) {
      const owner = bit < register.width ? owners[bit] : null;
      if (boxes.length && boxes.at(-1).owner === owner) ++boxes.at(-1).span;
      else boxes.push({owner, span: 1});
    }
    const toggle = bit => buttons[bit] = element("button.bit", {type: "button", "aria-label": `Bit ${bit}`,
      tabindex: bit === register.width - 1 ? 0 : -1, onclick: () => value.set(value.bits ^ 1n << BigInt(bit))});
    rows.push(element("div.bits", {style: `--bits: ${perRow}`},
      bits.map(bit => element("span.tick", null, bit < register.width && String(bit))),
      boxes.map(({owner, span}) => (owner === null ? element("span", {style: `grid-column: span ${span}`}) : box(owner, span))),
      bits.map(bit => (bit < register.width ? toggle(bit) : element("span")))));
  }
  value.watch(bits => buttons.forEach((button, bit) => {
    button.textContent = bits === null ? "?" : bits >> BigInt(bit) & 1n;
    button.setAttribute("aria-pressed", button.textContent === "1");
  }));
  const shown = element("div.diagram", null, rows);
  moveByArrows(shown, (button, right, up) => buttons[buttons.indexOf(button) - right + up * perRow]);
  return shown;
}

function showField(name) {
  for (const row of document.querySelectorAll("table.fields > tbody > tr")) {
    const isIt = row.querySelector(".field-name").textContent === name;
    row.classList.toggle("found", isIt);
    if (isIt) row.scrollIntoView({block: "nearest"});
  }
}

function fieldEditor(register, field, value) {
  const parse = text => {
    const part = parsePart(field, text);
    return part === null ? null : withPart(value.bits, field, part);
  };
  const [input, message] = valueInput(value, {"aria-label": `Value of ${field.name || register.name}`},
    {textOf: bits => numberText(field, partOf(bits, field)), parse, limits: `${field.name || "It"} holds ${capacityText(field)}`});
  const meaning = element("output"), direction = hasWord(field.access, "wo") ? "written" : "read";
  value.watch(() => {
    const part = partOf(value.bits, field);
    meaning.hidden = input.value === "" || message.textContent !== "";
    meaning.textContent = enumeratorFor(field, part, direction)?.name ?? (hasWord(field.traits, "minus-one") ? `actual ${part + 1n}` : "");
    input.classList.toggle("changed", part !== partOf(BigInt(register.reset), field));
  });
  return [input, meaning, message];
}

/** A field's named values. Pressing one puts it in the field. A long list starts folded. */
function enumeratorList(field, value) {
  const all = enumeratorsOf(field), list = element("ul.values");
  const item = each => element("li", null,
    element("button", {type: "button", onclick: () => value.set(withPart(value.bits, field, BigInt(each.value)))},
      code(enumeratorText(field, each)), " ", each.name), each.only && element("i", null, ` when ${each.only}`), each.about && ` ${each.about}`);
  if (all.length <= 12) return all.length > 0 && [list, fillInParts(list, all, item)];
  const folded = element("details", null, element("summary", null, counted(all.length, "named value")), list);
  folded.addEventListener("toggle", () => folded.append(fillInParts(list, all, item)), {once: true});
  return folded;
}

function valueSection(register, value) {
  const whole = {lsb: 0, bits: register.width}, digits = Math.ceil(register.width / 4);
  // This box is for values from a debugger or a dump, so it is hexadecimal with or without 0x.
  const [input, message] = valueInput(value, {id: "value", size: digits + 3}, {
    textOf: bits => hex(bits, digits),
    parse: text => parsePart(whole, /^\s*0x/i.test(text) ? text : "0x" + text.trim()),
    limits: `The value is hexadecimal, from 0 to ${hex(maskOf(register.width))}`});
  const decimal = element("output.dim");
  value.watch(bits => (decimal.textContent = bits === null ? "" : `= ${bits}`));
  return [element("div.controls.value", null, element("label", null, "Value in hex", input), decimal, message,
    element("button", {type: "button", onclick: () => value.set(BigInt(register.reset))}, "Reset value")),
    diagram(register, value)];
}

/** A choice of element for each array on the path. */
function elementPickers(module, path) {
  const picker = (step, depth) => {
    const {array} = step.member, id = `element-${depth}`;
    const go = position => visit(linkTo(module, path.with(depth, {...step, position}), {value: currentLink().parameters.get("value")}));
    const input = array.count > 256 && !array.labels
      ? numberBox(id, array.first + step.position, {first: array.first, last: array.first + array.count - 1}, index => go(index - array.first))
      : element("select.kept", {id, onchange: ({target}) => go(target.selectedIndex)},
          Array.from({length: array.count}, (_, at) => element("option", {selected: at === step.position}, labelOf(array, at))));
    return element("label", null, rangeName(step.member), input, element("span.dim", null, `${array.stride} apart`));
  };
  const pickers = path.map((step, depth) => step.member.array && picker(step, depth)).filter(Boolean);
  return pickers.length > 0 && element("div.controls", null, pickers);
}

/** Links between a register and its set, clear and toggle twins. */
function twinFacts(module, path) {
  const step = path.at(-1), {name, twin} = step.member;
  const link = member => element("a", {href: linkTo(module, path.with(-1, {...step, member}))}, elementName(member, step.position));
  const byWhat = {sets: "Set by", clears: "Cleared by", toggles: "Toggled by"};
  return step.siblings.flatMap(each => twin?.on === each.name ? [[`A 1 ${twin.acts} that bit of`, link(each)]]
    : each.twin?.on === name ? [[byWhat[each.twin.acts], link(each)]] : []);
}

/** Says in words what a suspect is, since a phone cannot show a badge's tooltip. */
function suspectNotes(register) {
  const note = (word, settled) => register.fields.some(field => hasWord(field.access, word)) &&
    element("p.dim", null, element("span.badge.suspect", null, word), `${accessMeanings[word]}. An overlay settles it with ${settled}.`);
  return [note("suspect", "w1c, w0c or rw"), note("rsuspect", "a read effect or rnone")];
}

function registerPage(module, path, parameters) {
  const register = registerOf(path), offset = offsetOf(path), spelling = spellingOf(module, path);
  const digits = Math.ceil(register.width / 4), tile = tileOf(module);
  const given = parsePart({bits: register.width}, parameters.get("value") ?? "");
  const value = new Value(given ?? BigInt(register.reset));
  value.listeners.push(bits => remember({value: bits === null || bits === BigInt(register.reset) ? null : hex(bits)}));
  if (given === null && parameters.has("value")) announce("The link's value does not fit, so this is the reset value");

  const cells = field => [
    code(bitsText(field)),
    [element("b.field-name", null, field.name), field.traits && element("span.badge", null, field.traits.replace("msb0", "msb0 (lies reversed)"))],
    accessBadge(field), code(resetText(register, field)), fieldEditor(register, field, value),
    [field.about !== field.name && field.about && element("p", null, field.about), enumeratorList(field, value), field.cpp && copyable(`${spelling.name}.${field.cpp}`)]];
  const index = device.modules.indexOf(module);
  return [
    element("h1", null, element("a", {href: linkTo(module)}, module.name), element("wbr"), ".", pathName(path)),
    register.about && element("p.lead", null, register.about),
    otherTileWarning(`${module.name} is not`, tile),
    facts([
      [tile ? `Address on tile ${tile}` : "Address", element("span", {id: "address"}, copyable(addressText(module, offset)))],
      ["Offset", code(hex(offset))],
      ["Width", `${register.width} bits${register.word ? `, in ${register.word}-bit words` : ""}`],
      ["Memory window", register.window && `${register.size} bytes`],
      ["Reset", [code(hex(BigInt(register.reset), digits)), register.unknown && [", unknown in ", code(hex(BigInt(register.unknown), digits))]]],
      ["On the bus", register.traits?.replace("shadowed", "shadowed (each store is made twice)")],
      ...twinFacts(module, path),
      ...Object.entries(module.aliases ?? {}).map(([alias, distance]) => [`Alias to ${alias}`, copyable(addressText(module, offset + BigInt(distance)))]),
      ["C++", copyable(spelling.name)],
      ["C++ handle", spelling.handle !== "handle" && copyable(spelling.handle)]]),
    suspectNotes(register),
    elementPickers(module, path),
    valueSection(register, value),
    table("fields", ["Bits", "Field", "Access", "Reset", "Value", "Description and C++"], [...register.fields].sort((a, b) => b.lsb - a.lsb), cells),
    callSection(register, spelling, value),
    changeTable(device.changes.filter(each => each.module === index && each.register !== undefined && each.register === register.changed)),
    tile && [element("h2", null, "Tile"), tileMap([module]).shown],
    module.relative && baseInput()];
}
