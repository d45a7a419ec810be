// The C++ call that stores a value. It follows the rules of the library's `write`, and a test compiles and runs what it prints.

const sparedByZero = field => /\b(w1[cst]|singlepulse)\b/.test(field.access);
const sparedByOne = field => /\bw0[cst]\b/.test(field.access);
const isFlag = field => sparedByZero(field) || sparedByOne(field);
const isReserved = field => !!field.name && !field.cpp;
const canBeNamed = field => !isReserved(field) && !field.always && !/\b(ro|locked|wunknown)\b/.test(field.access) && !hasWord(field.traits, "as-read");

const bitsWhere = (register, holds) => register.fields.filter(holds).reduce((all, field) => all | bitsOf(field), 0n);

/** What a write that starts from `start` stores in the bits that it does not name. It spares flags. */
function unnamedBits(register, start) {
  const spared = start & ~bitsWhere(register, sparedByZero) | bitsWhere(register, sparedByOne);
  return register.fields.reduce((bits, field) => (field.always ? withPart(bits, field, BigInt(field.always)) : bits), spared);
}

/** The enumerator that a store may name for `part`. A flag of several bits takes no state's name. */
function enumeratorToWrite(field, part) {
  const isState = each => !each.only && field.bits > 1 && isFlag(field);
  return enumeratorsOf(field).find(each => each.only !== "read" && !each.fallback && !isState(each) && BigInt(each.value) === part);
}

/** Why the description forbids storing `part` in `field`, or null. */
function limitBroken(field, part) {
  const signed = hasWord(field.traits, "signed"), number = signed ? BigInt.asIntN(field.bits, part) : part;
  const [least, most] = field.range?.map(each => (signed ? BigInt.asIntN(64, BigInt(each)) : BigInt(each))) ?? [number, number];
  if (number < least || number > most) return `${field.name} takes only ${least} to ${most}`;
  const named = enumeratorsOf(field).filter(each => each.only !== "read");
  const matches = each => each.fallback || ((BigInt(each.value) ^ part) & ~BigInt(each.ignored ?? 0)) === 0n;
  return hasWord(field.traits, "enumerated") && named.length && !named.some(matches) ? `${field.name} takes only its named values` : null;
}

function assignmentText(registerName, field, part) {
  const name = field.cpp ? `${registerName}.${field.cpp}` : registerName, named = enumeratorToWrite(field, part);
  if (named) return `${name} = ${name}.${named.cpp}`;
  if (field.bits === 1 && !hasWord(field.traits, "signed")) return `${name} = ${part === 1n}`;
  if (field.bits <= 64) return `${name} = ${numberText(field, part).replace("-9223372036854775808", "INT64_MIN")}`;
  const words = Array.from({length: field.bits > 128 ? 4 : 2}, (_, i) => hex(BigInt.asUintN(64, part >> BigInt(64 * i))));
  return `${name} = tilehal::wide<${64 * words.length}>{${words.join(", ")}}`;
}

/** The call that comes nearest to storing `bits`, as {text, stored}, or else {refusal}. Some field must be one that can be named. */
function callFor(register, spelling, bits) {
  const nameable = register.fields.filter(canBeNamed), suspects = bitsWhere(register, field => hasWord(field.access, "suspect"));
  const isSetting = field => !isReserved(field) && !field.always && !isFlag(field) && !hasWord(field.access, "ro");
  const unknown = BigInt(register.unknown ?? 0) & bitsWhere(register, isSetting);
  const fromZero = (unknown & ~bitsWhere(register, canBeNamed)) !== 0n;
  const unnamed = unnamedBits(register, fromZero ? 0n : BigInt(register.reset));
  const needed = bits ^ unnamed | suspects | (fromZero ? 0n : unknown);

  // No two fields of a call may share a bit. The widest goes first, as it covers the most.
  let named = 0n;
  const take = field => !(named & bitsOf(field)) && (named |= bitsOf(field));
  const taken = nameable.filter(field => needed & bitsOf(field)).sort((a, b) => b.bits - a.bits).filter(take);
  const broken = field => limitBroken(field, partOf(bits, field));
  if (!taken.length) taken.push(...[nameable.find(field => !broken(field)) ?? nameable[0]].filter(take));

  const unnameable = (suspects | (fromZero ? 0n : unknown)) & ~named;
  const refusal = taken.map(broken).find(Boolean) ?? (unnameable && `it would have to name ${bitListText(unnameable)}, and cannot`);
  if (refusal) return {refusal};
  const start = `${spelling.handle}.${fromZero ? "write_from_zero" : "write"}(`;
  const assignments = nameable.filter(field => taken.includes(field)).map(field => assignmentText(spelling.name, field, partOf(bits, field)));
  return {text: `${start}${assignments.join(`,\n${" ".repeat(start.length)}`)});`, stored: bits & named | unnamed & ~named};
}

/** "bit 3", or "bits 15:8, 3". */
function bitListText(mask) {
  const digits = mask.toString(2);
  const runs = [...digits.matchAll(/1+/g)].map(run => bitsText({lsb: digits.length - run.index - run[0].length, bits: run[0].length}));
  return `${mask & mask - 1n ? "bits" : "bit"} ${runs.join(", ")}`;
}

function callSection(register, spelling, value) {
  if (register.window || !register.fields.some(canBeNamed)) return null;
  const body = element("div"), digits = Math.ceil(register.width / 4);
  const warning = (...parts) => element("p.warning", {id: "call-warning"}, parts);
  value.watch(bits => {
    const {text, stored, refusal} = bits === null ? {refusal: value.refusal} : callFor(register, spelling, bits);
    if (refusal) return body.replaceChildren(warning(`There is no call for this value: ${refusal}.`));
    body.replaceChildren(element("div", {id: "call"}, copyable(text)), stored === bits ? "" : warning("This call stores ", code(hex(stored, digits)),
      `, which differs from the value in ${bitListText(stored ^ bits)}. A call cannot choose bits that are reserved, read-only or fixed.`));
  });
  return element("section", null, element("h2", null, "To write these fields"), body);
}
