// Making elements. All text from the description enters the page here, as text nodes.

/** An element from "tag.class.class". Properties that start with "on" are listeners. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("on")) made[key] = value;
    else if (value !== undefined && value !== false) made.setAttribute(key, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) made.append(child);
  return made;
}

const code = text => element("code", null, text);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const hex = (number, digits = 1) => "0x" + number.toString(16).padStart(digits, "0");

/** A decimal, 0x or 0b number as a BigInt, or null. It may have C's separators and suffixes. */
function parseNumber(text) {
  const plain = text.trim().replace(/[_' ]|[ul]+$/gi, "");
  if (!/^-?(0x[0-9a-f]+|0b[01]+|\d+)$/i.test(plain)) return null;
  return plain[0] === "-" ? -BigInt(plain.slice(1)) : BigInt(plain);
}

let statusTimer;
function announce(text) {
  const status = document.getElementById("status");
  status.textContent = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (status.textContent = ""), 3000);
}

/** Code that is copied when pressed. Without the clipboard's permission, it is left selected. */
function copyable(text) {
  const shown = code(text);
  const copy = async () => {
    getSelection().selectAllChildren(shown);
    try {
      await navigator.clipboard.writeText(shown.textContent);
      announce("Copied");
    } catch {
      announce("Selected: copy it with the keyboard");
    }
  };
  return element("button.copy", {type: "button", title: "Copy", onclick: copy}, shown);
}

/** Fills `parent` a few hundred items at a time. Gives the button that adds more. */
function fillInParts(parent, items, render) {
  let next = 0;
  const more = element("button.more", {type: "button", onclick: () => add()});
  const add = () => {
    parent.append(...items.slice(next, next += 300).map(render));
    more.hidden = next >= items.length;
    more.textContent = `Show more (${(items.length - next).toLocaleString("en")} left)`;
  };
  add();
  if (!more.hidden) new IntersectionObserver(([seen]) => seen.isIntersecting && add()).observe(more);
  return more;
}

/** A table with these headings, and a row of `cellsOf(item)` for each item. */
function table(name, headings, items, cellsOf) {
  const body = element("tbody");
  const more = fillInParts(body, items, item => element("tr", null, cellsOf(item).map(cell => element("td", null, cell))));
  const head = element("thead", null, element("tr", null, headings.map(text => element("th", {scope: "col"}, text))));
  return [element(`table.${name}`, null, head, body), more];
}

/**
 * Gives `shown` the content of `fresh`. Controls of the class "kept" stay where they are, and take their
 * counterparts' values. A box reports a change only as the focus leaves it, so the next box must outlive the redraw.
 */
function redraw(shown, fresh) {
  if (shown.matches(".kept")) return Object.assign(shown, {value: fresh.value, onchange: fresh.onchange});
  const [kept, counterparts] = [shown, fresh].map(parent => [...parent.children].filter(each => each.matches(".kept, :has(.kept)")));
  if (kept.length !== counterparts.length) return shown.replaceChildren(...fresh.childNodes);
  for (const node of [...shown.childNodes]) if (!kept.includes(node)) node.remove();
  for (const node of [...fresh.childNodes]) {
    if (counterparts.includes(node)) redraw(kept.shift(), node);
    else shown.insertBefore(node, kept[0] ?? null);
  }
}

/** A box for a whole number. `accept(number)` may refuse it by returning a reason, and the box then shows `value` again. */
function numberBox(id, value, {first, last}, accept) {
  return element("input.kept", {type: "number", id, min: first, max: last, value, onfocus: ({target}) => target.select(), onchange: ({target}) => {
    const number = target.valueAsNumber;
    const reason = Number.isInteger(number) && number >= first && number <= last ? accept(number) : `Give a number from ${first} to ${last}`;
    if (!reason) return;
    announce(reason);
    target.value = value;
  }});
}

/** Labelled facts in a row. Those with no value are left out. */
function facts(pairs) {
  const fact = ([label, value]) => element("div", null, element("dt", null, label), element("dd", null, value));
  return element("dl.facts", null, pairs.filter(([, value]) => value).map(fact));
}

/** Lets the arrow keys move among the buttons in `parent`, which is then one stop of the Tab key. */
function moveByArrows(parent, neighbourOf, arrive) {
  parent.addEventListener("keydown", event => {
    const step = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}[event.key];
    if (!step || event.altKey || event.target.tagName !== "BUTTON") return;
    event.preventDefault();
    const next = neighbourOf(event.target, ...step);
    if (!next) return;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
    arrive?.(next);
  });
}
