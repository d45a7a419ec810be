// Making elements. All text from the description enters the page here, as text nodes.

/** An element from "tag.class.class". Properties that start with "on" are listeners. */
function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== undefined && value !== false) made.setAttribute(key, value === true ? "" : value);
  }
  for (const child of children.flat(3)) if (child || child === 0) made.append(child);
  return made;
}

const code = text => element("code", null, text);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const hex = (number, digits = 1) => "0x" + number.toString(16).padStart(digits, "0");

/** A decimal, 0x or 0b number as a BigInt, or null. */
function parseNumber(text) {
  const plain = text.trim().replace(/[_' ]/g, "");
  if (!/^-?(0x[0-9a-f]+|0b[01]+|\d+)$/i.test(plain)) return null;
  return plain[0] === "-" ? -BigInt(plain.slice(1)) : BigInt(plain);
}

let statusTimer;
function announce(text) {
  const status = document.getElementById("status");
  status.textContent = text;
  clearTimeout(statusTimer);
  statusTimer = setTimeout(() => (status.textContent = ""), 1500);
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

/** Labelled facts in a row. Those with no value are left out. */
function facts(pairs) {
  const fact = ([label, value]) => element("div", null, element("dt", null, label), element("dd", null, value));
  return element("dl.facts", null, pairs.filter(([, value]) => value).map(fact));
}

/** Lets the arrow keys move among the buttons in `parent`, which is then one stop of the Tab key. */
function moveByArrows(parent, neighbourOf) {
  parent.addEventListener("keydown", event => {
    const step = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}[event.key];
    if (!step || event.altKey || event.target.tagName !== "BUTTON") return;
    event.preventDefault();
    const next = neighbourOf(event.target, ...step);
    if (!next) return;
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
}
