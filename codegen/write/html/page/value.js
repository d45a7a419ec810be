// What a field's bits mean.

const maskOf = bits => (1n << BigInt(bits)) - 1n;
const bitsText = ({lsb, bits}) => (bits === 1 ? `${lsb}` : `${lsb + bits - 1}:${lsb}`);
const hasWord = (words, word) => !!words && words.split(" ").includes(word);
const enumeratorsOf = field => device.enums[field.enum] ?? [];
const bitsOf = field => maskOf(field.bits) << BigInt(field.lsb);

/** Turns a field's value into the bits that hold it, or back. The two differ only in an msb0 field. */
function inFieldOrder(field, number) {
  if (!hasWord(field.traits, "msb0")) return number;
  return BigInt("0b" + [...number.toString(2).padStart(field.bits, "0")].reverse().join(""));
}

/** The value that `field` has in a register's `bits`. */
const partOf = (bits, field) => inFieldOrder(field, (bits & bitsOf(field)) >> BigInt(field.lsb));

function withPart(bits, field, part) {
  return bits & ~bitsOf(field) | inFieldOrder(field, BigInt.asUintN(field.bits, part)) << BigInt(field.lsb);
}

/** The numbers that a field's bits can hold, as "0 to 127". */
function capacityText(field) {
  const largest = maskOf(hasWord(field.traits, "signed") ? field.bits - 1 : field.bits);
  return `${hasWord(field.traits, "signed") ? -largest - 1n : 0} to ${numberText(field, largest)}`;
}

/** Decimal up to 16 bits or with a sign, and otherwise hexadecimal. */
function numberText(field, part) {
  if (hasWord(field.traits, "signed")) return String(BigInt.asIntN(field.bits, part));
  return field.bits <= 16 ? String(part) : hex(part);
}

function resetText(register, field) {
  return partOf(BigInt(register.unknown ?? 0), field) ? "?" : numberText(field, partOf(BigInt(register.reset), field));
}

/** The enumerator that names `part`: an exact one, then one with ignored bits, then the default. */
function enumeratorFor(field, part, direction) {
  const all = enumeratorsOf(field).filter(each => (each.only ?? direction) === direction);
  return all.find(each => !each.fallback && BigInt(each.value) === part) ??
    all.find(each => each.ignored && ((BigInt(each.value) ^ part) & ~BigInt(each.ignored)) === 0n) ?? all.find(each => each.fallback);
}

function enumeratorText(field, {value, ignored, fallback}) {
  if (fallback) return "else";
  if (!ignored) return numberText(field, BigInt(value));
  const digit = bit => (BigInt(ignored) >> bit & 1n ? "x" : BigInt(value) >> bit & 1n);
  return "0b" + Array.from({length: field.bits}, (_, i) => digit(BigInt(field.bits - 1 - i))).join("");
}

/** The number that `text` stores in `field`, or null if it is none or does not fit. */
function parsePart(field, text) {
  const number = parseNumber(text);
  if (number === null) return null;
  // Hexadecimal and binary may give a signed field's bits, but 200 must not quietly become -56.
  const isSigned = hasWord(field.traits, "signed") && !/^\s*0[xb]/i.test(text);
  return (isSigned ? BigInt.asIntN : BigInt.asUintN)(field.bits, number) === number ? number : null;
}

const accessMeanings = {
  rw: "read and write", ro: "read only", wo: "write only",
  w1c: "writing 1 clears it", w1s: "writing 1 sets it", w1t: "writing 1 toggles it",
  w0c: "writing 0 clears it", w0s: "writing 0 sets it", w0t: "writing 0 toggles it",
  wclear: "any write clears it", wset: "any write sets it", wacts: "any write starts something",
  wunknown: "what a write does is not known", rclear: "reading clears it", rset: "reading sets it",
  rmodify: "reading changes it", rexternal: "reading has a side effect", once: "it can be written once after a reset",
  suspect: "it may be a flag that a write clears, so every store must name it",
  rsuspect: "reading may have a side effect, so only a read by name is made",
  singlepulse: "it clears itself", locked: "its description is defective, so it cannot be written",
};

/** The class that colours a field. Anything with a side effect stands out. */
function accessClass(field) {
  if (field.name && !field.cpp) return "reserved";
  if (field.access.includes("suspect")) return "suspect";
  return ["rw", "ro", "wo"].includes(field.access) ? field.access : "effect";
}

function accessBadge(field) {
  const title = field.access.split(" ").map(word => accessMeanings[word] ?? word).join("; ");
  return element(`abbr.badge.${accessClass(field)}`, {title}, field.access);
}
