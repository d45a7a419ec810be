// Search as you type, by name, by description and by address.

const mostResults = 25;
const searchLists = [];

/** A name's words in lower case, with a dot around each: "RCC->CR", "RCC_CR" and "rcc.cr" are all ".rcc.cr.". */
const keyOf = name => `.${name}.`.toLowerCase().replace(/(?:[\s._[\]()&;]|->|::)+/g, ".");

const searchable = (name, {about = ""}) => ({key: keyOf(name), about: about.toLowerCase()});
const searchableFields = new Map();

/** The registers of a layout, ready to be searched. A very long array gives only its first elements. */
function searchList(layout) {
  return searchLists[layout] ??= pathsIn(layouts[layout], 2048).map(path => {
    const register = registerOf(path), {member, position} = path.at(-1);
    if (!searchableFields.has(register))
      searchableFields.set(register, register.fields.filter(field => field.name).map(field => ({field, ...searchable(field.name, field)})));
    return {path, ...searchable(pathName(path), register), own: keyOf(elementName(member, position)), fields: searchableFields.get(register)};
  });
}

/** Ways to match, best first. Among equals, modules come before registers, and those before fields. */
const ranks = {fullName: 0, ownName: 1, moduleStart: 2, fieldName: 3, wholeWords: 4, lastWord: 5, start: 6, part: 7, description: 8};
const kinds = {module: 0, register: 1, field: 2};

/** How well the query matches a part, or null. `outer` is the key of the names around the part's `own`. */
function rankOf(query, kind, outer, own, about) {
  const full = outer + own.slice(1), missing = query.words.filter(word => !full.includes(word));
  if (missing.length) return missing.every(word => about.includes(word)) ? ranks.description : null;
  if (full === query.key) return ranks.fullName;
  if (kind === kinds.module && own.startsWith(query.key.slice(0, -1))) return ranks.moduleStart;
  const last = query.words.at(-1);
  if (!query.words.every(word => full.includes(`.${word}.`)))
    return query.key.endsWith(own) ? ranks.lastWord : own.includes(`.${last}`) ? ranks.start : ranks.part;
  // Some vendors repeat the module's name in a register's, as in RCC.RCC_CR.
  const shortened = own.startsWith(outer) && outer !== "." ? own.slice(outer.length - 1) : own;
  if (!query.key.endsWith(own) && !query.key.endsWith(shortened)) return ranks.wholeWords;
  return kind === kinds.field ? ranks.fieldName : ranks.ownName;
}

function searchNames(text) {
  const key = keyOf(text.trim().replace(`${device.cpp}::`, "")), query = {key, words: key.split(".").filter(Boolean)};
  if (!query.words.length) return [];
  const buckets = [];
  const consider = (kind, outer, own, about, result) => {
    const rank = rankOf(query, kind, outer, own, about);
    if (rank !== null && (buckets[rank * 3 + kind] ??= []).length < mostResults) buckets[rank * 3 + kind].push(result);
  };
  for (const module of device.modules) {
    const {key: moduleKey, about: moduleAbout} = searchable(module.name, module);
    consider(kinds.module, ".", moduleKey, moduleAbout, {module, path: []});
    for (const {path, key, own, about, fields} of searchList(module.layout)) {
      const full = moduleKey + key.slice(1), rest = query.words.filter(word => !full.includes(word));
      consider(kinds.register, full.slice(0, 1 - own.length || undefined), own, about, {module, path});
      // A field is a result only if some word is its own, or the query ends with its name.
      for (const each of fields)
        if (rest.length ? rest.every(word => each.key.includes(word) || each.about.includes(word)) : query.key.endsWith(each.key))
          consider(kinds.field, full, each.key, each.about, {module, path, field: each.field});
    }
  }
  return buckets.flat();
}

/** What `query` finds, best first. Whatever reads as a hexadecimal number is also tried as an address. */
function search(query) {
  const [, prefix, digits] = /^[\s(]*(0x)?([0-9a-f][0-9a-f_' ]*)(?:h|[ul]*)[\s),:;]*$/i.exec(query) ?? [];
  const atAddress = digits ? registersAt(parseNumber("0x" + digits)) : [];
  const named = atAddress.length && prefix ? [] : searchNames(query);
  const isLikelyName = /^[a-f].{0,6}$/i.test(query.trim()); // such as ADC1
  return (isLikelyName ? [...named, ...atAddress] : [...atAddress, ...named]).slice(0, mostResults);
}

function resultOption({module, path, field, tile, inside, alias}, index) {
  const where = tile ? `${module.name}[${tile}]` : module.name;
  const names = [where, pathName(path), field?.name].filter(Boolean), own = names.pop();
  const about = (field ?? (path.length ? registerOf(path) : module)).about;
  const {place, parameters} = currentLink(), isOpen = linkTo(module, path).split("?")[0] === `#/${place}`;
  const href = linkTo(module, path, {field: field?.name, value: isOpen && parameters.get("value"), ...(tile && {tile})});
  const shownTile = tile ?? tileOf(module), address = addressText(module, offsetOf(path), shownTile);
  return element("a", {href, role: "option", id: `result-${index}`, tabindex: -1},
    element("span.name", null, names.map(name => name + "."), element("b", null, own), inside ? `+${hex(inside)}` : "", alias && ` (${alias} alias)`),
    element("span.where", null, field ? bitsText(field) : shownTile && !tile ? `${address} on ${shownTile}` : address),
    about && element("span.about", null, about));
}

function startSearch() {
  const input = document.getElementById("search"), list = document.getElementById("results");
  let active = 0;
  const options = () => list.querySelectorAll("a");
  const show = open => {
    list.hidden = !open;
    input.setAttribute("aria-expanded", open);
  };
  const activate = index => {
    const all = options();
    all[active]?.removeAttribute("aria-selected");
    active = (index + all.length) % all.length || 0;
    all[active]?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", all[active]?.id ?? "");
  };
  const update = () => {
    const results = search(input.value);
    const note = !results.length ? "Nothing found" : results.length === mostResults && `The best ${mostResults}: type more to narrow it`;
    list.replaceChildren(...results.map(resultOption), note ? element("p", null, note) : "");
    activate(0);
    show(input.value.trim() !== "");
    list.scrollTop = 0;
  };
  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => show(false));
  list.addEventListener("mousedown", event => event.preventDefault()); // keeps the list open for the click
  list.addEventListener("click", event => event.target.closest("a") && document.querySelector("main").focus());
  input.addEventListener("keydown", event => {
    if (event.key === "Enter") options()[active]?.click();
    else if (event.key === "Escape") input.blur();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      activate(active + (event.key === "ArrowDown" ? 1 : -1));
      options()[active]?.scrollIntoView({block: "nearest"});
    } else return;
    event.preventDefault();
    if (event.key === "Enter") show(false);
  });
  document.addEventListener("keydown", event => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  setTimeout(() => layouts.forEach((_, layout) => searchList(layout)));
}
