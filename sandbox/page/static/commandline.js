// Reading a line such as `/shop order fruit:red apple count:2`, and what could come next in it.

import { nameable, state } from "./connection.js";

const BOOLEAN = 5;
const PICKS = { 6: ["user", "@"], 7: ["channel", "#"], 8: ["role", "@"] };

export const fold = (text) => text.toLowerCase().replace(/^[@#]/, "");
const wordings = (thing) => [thing.name, thing.key];

/** Return the command that a line names, with its values by option, and the option typed last. */
export function parseLine(line) {
  const text = line.slice(1).trimStart().replace(/\s+/g, " ");
  for (const command of state.commands) {
    const name = wordings(command).find((name) => `${text.toLowerCase()} `.startsWith(`${name} `));
    if (name) return { command, ...parseOptions(command, text.slice(name.length)) };
  }
  return { typed: text.toLowerCase().trim() };
}

function parseOptions(command, text) {
  const named = (word) =>
    command.options.find((option) => wordings(option).includes(word.toLowerCase()));
  const marks = [...text.matchAll(/ ([^\s:]+):/g)].filter(([, word]) => named(word));
  const values = new Map();
  let last;
  marks.forEach((mark, index) => {
    last = named(mark[1]);
    values.set(last, text.slice(mark.index + mark[0].length, marks[index + 1]?.index).trim());
  });
  return { values, last, bare: text.slice(0, marks[0]?.index).trim(), spaced: text.endsWith(" ") };
}

/** Text without a name belongs to the first option left, if that one is required or alone. */
export function optionForBareText({ command, values }) {
  const option = command.options.find((option) => !values.has(option));
  return option && (option.required || command.options.length === 1) ? option : undefined;
}

/** All the values that an option can take, or nothing if it takes free text. */
export function fixedChoices(option) {
  if (option.choices.length) return option.choices;
  if (option.type === BOOLEAN) return ["True", "False"].map((name) => ({ name, value: name }));
  if (!PICKS[option.type]) return undefined;
  const [kind, sign] = PICKS[option.type];
  return nameable(kind, option.channelTypes).map(({ id, name }) => ({
    name: sign + name.replace(/^@/, ""),
    value: id,
  }));
}

/** Those of the things that hold the typed text in a name, the ones that start with it first. */
export function matching(things, typed) {
  const names = (thing) => wordings(thing).filter(Boolean).map(fold);
  const starts = (thing) => names(thing).some((name) => name.startsWith(fold(typed)));
  const holds = (thing) => names(thing).some((name) => name.includes(fold(typed)));
  return [...things.filter(starts), ...things.filter((thing) => holds(thing) && !starts(thing))];
}
