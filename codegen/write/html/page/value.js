// What a field's bits mean.

const maskOf = bits => (1n << BigInt(bits)) - 1n;
const partOf = (value, field) => value >> BigInt(field.lsb) & maskOf(field.bits);
const bitsText = ({lsb, bits}) => (bits === 1 ? `${lsb}` : `${lsb + bits - 1}:${lsb}`);
const hasWord = (words, word) => !!words && words.split(" ").includes(word);
const isWritable = field => !/\b(ro|locked|wunknown)\b/.test(field.access) && !hasWord(field.traits, "as-read");
const enumeratorsOf = field => device.enums[field.enum] ?? [];

function withPart(value, field, part) {
  return value & ~(maskOf(field.bits) << BigInt(field.lsb)) | BigInt.asUintN(field.bits, part) << BigInt(field.lsb);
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
  const fitsSigned = hasWord(field.traits, "signed") && BigInt.asIntN(field.bits, number) === number;
  return fitsSigned || BigInt.asUintN(field.bits, number) === number ? number : null;
}

const accessMeanings = {
  rw: "read and write", ro: "read only", wo: "write only",
  w1c: "writing 1 clears it", w1s: "writing 1 sets it", w1t: "writing 1 toggles it",
  w0c: "writing 0 clears it", w0s: "writing 0 sets it", w0t: "writing 0 toggles it",
  wclear: "any write clears it", wset: "any write sets it", wacts: "any write starts something",
  wunknown: "what a write does is not known", rclear: "reading clears it", rset: "reading sets it",
  rmodify: "reading changes it", rexternal: "reading has a side effect", once: "it can be written once after a reset",
  singlepulse: "it clears itself", locked: "its description is defective, so it cannot be written",
};

/** The class that colours a field. Anything with a side effect stands out. */
function accessClass(field) {
  if (field.name && !field.cpp) return "reserved";
  return ["rw", "ro", "wo"].includes(field.access) ? field.access : "effect";
}

function accessBadge(field) {
  const title = field.access.split(" ").map(word => accessMeanings[word] ?? word).join("; ");
  return element(`abbr.badge.${accessClass(field)}`, {title}, field.access);
}
