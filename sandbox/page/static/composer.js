// The message box, and the picker that helps with slash commands.

import { fixedChoices, fold, matching, optionForBareText, parseLine } from "./commandline.js";
import { ask, openChannel, state } from "./connection.js";
import { byId, fill, h } from "./dom.js";
import { scrollToEnd } from "./history.js";
import { showModal } from "./modal.js";

const AUTOCOMPLETE_PAUSE_MS = 120;
const input = byId("input");
// What the bot suggested: the line shows a name, and the bot must get the value.
const suggested = new Map();
// Each item has a label, a detail, and the line that choosing it makes.
let items = [];
let active = -1;
let autocompleting;

input.addEventListener("input", edited);
input.addEventListener("focus", suggest);
input.addEventListener("blur", hidePicker);
input.addEventListener("keydown", onKey);
byId("slash").addEventListener("click", () =>
  setLine(input.value.startsWith("/") ? input.value : "/"),
);
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
// The box keeps the focus, and a phone its keyboard, when the picker or a button is pressed.
byId("composer").addEventListener(
  "mousedown",
  (event) => event.target !== input && event.preventDefault(),
);
document.addEventListener("choose-command", ({ detail }) => {
  const command = state.commands.find((command) => command.key === detail);
  setLine(command ? lineFor(command) : `/${detail} `);
});

export function drawComposer(changes) {
  const { writable, guild, parent, name } = openChannel();
  const sign = guild ? (parent ? "" : "#") : "@";
  input.disabled = !writable;
  input.placeholder = writable
    ? `Message ${sign}${name}, or type /`
    : "You cannot write in this channel.";
  if ("open" in changes || "me" in changes) notify("");
  if ("commands" in changes && document.activeElement === input) suggest();
}

function notify(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

function setLine(line) {
  input.value = line;
  input.focus();
  edited();
}

function edited() {
  notify("");
  input.style.height = "auto";
  if (input.value) input.style.height = `${input.scrollHeight}px`;
  suggest();
}

function onKey(event) {
  if (event.isComposing) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Enter" && !event.shiftKey)
    active >= 0 ? setLine(items[active].line) : submit();
  else if (!items.length) return;
  else if (step)
    highlight((Math.max(active, step > 0 ? -1 : 0) + step + items.length) % items.length);
  else if (event.key === "Tab" && !event.shiftKey) setLine(items[Math.max(active, 0)].line);
  else if (event.key === "Escape") hidePicker();
  else return;
  event.preventDefault();
}

function lineFor(command) {
  const [first] = command.options;
  return `/${command.name} ${first?.required ? `${first.name}:` : ""}`;
}

/** The line without its last characters, which were a start on what is now chosen. */
const lineWithout = (typed) =>
  input.value
    .replace(/\s+/g, " ")
    .trimEnd()
    .slice(0, -typed.length || undefined);

function suggest() {
  hidePicker();
  if (!input.value.startsWith("/")) return;
  const line = parseLine(input.value);
  if (!line.command) return suggestCommands(line.typed);
  const { values, last, bare, spaced } = line;
  if (!last) {
    const option = bare && !matching(unused(line), bare).length && optionForBareText(line);
    return option && !spaced
      ? suggestValues(line, option, bare)
      : suggestOptions(line, spaced ? "" : bare);
  }
  const value = values.get(last);
  if (value && spaced) return suggestOptions(line, "");
  const [, before, word] = /^(.+) (\S+)$/.exec(value) ?? [];
  const startsOption = word && unused(line).some((option) => option.name.startsWith(fold(word)));
  const stillChoosing = before && matching(fixedChoices(last) ?? [], value).length;
  return startsOption && !stillChoosing
    ? suggestOptions(line, word)
    : suggestValues(line, last, value);
}

const unused = ({ command, values }) => command.options.filter((option) => !values.has(option));

function suggestCommands(typed) {
  const found = matching(state.commands, typed);
  const item = (command) => ({
    label: `/${command.name}`,
    detail: command.description,
    line: lineFor(command),
  });
  showPicker(found.length ? "Commands" : "No command matches", found.map(item));
}

function suggestOptions(line, typed) {
  const start = lineWithout(typed).trimEnd();
  const item = ({ name, description, required }) => ({
    label: name,
    detail: description,
    required,
    line: `${start} ${name}:`,
  });
  showPicker(
    `/${line.command.name} · ${line.command.description}`,
    matching(unused(line), typed).map(item),
  );
}

function suggestValues(line, option, typed) {
  const title = `${option.name} · ${option.description}`;
  const start = lineWithout(typed) + (line.values.has(option) ? "" : `${option.name}:`);
  const item = ({ name }) => ({ label: name, line: `${start}${name} ` });
  showPicker(title, matching(fixedChoices(option) ?? [], typed).map(item));
  if (!option.autocomplete) return;
  const timer = setTimeout(async () => {
    const options = { ...optionTexts(line.values), [option.key]: typed };
    const reply = await ask("command", { name: line.command.key, options, focused: option.key });
    if (timer !== autocompleting) return;
    for (const { name, value } of reply.choices ?? [])
      suggested.set(`${option.key}:${name}`, value);
    showPicker(reply.choices ? title : "Loading options failed", (reply.choices ?? []).map(item));
  }, AUTOCOMPLETE_PAUSE_MS);
  autocompleting = timer;
}

function showPicker(title, offered) {
  items = offered;
  active = -1;
  const row = ({ label, detail, required, line }, index) =>
    h(
      "div.option",
      {
        id: `suggestion-${index}`,
        role: "option",
        "aria-label": label,
        onclick: () => setLine(line),
      },
      h("span.words", {}, h("b", {}, label), detail && h("small", {}, detail)),
      required && h("span.tag.quiet", {}, "required"),
    );
  byId("picker-title").textContent = title;
  fill(byId("suggestions"), items.map(row));
  byId("picker").hidden = !title;
  input.ariaExpanded = `${items.length > 0}`;
  input.removeAttribute("aria-activedescendant");
}

function hidePicker() {
  clearTimeout(autocompleting);
  autocompleting = undefined;
  showPicker("", []);
}

function highlight(index) {
  active = index;
  [...byId("suggestions").children].forEach((row, at) =>
    row.setAttribute("aria-selected", at === index),
  );
  byId(`suggestion-${index}`).scrollIntoView({ block: "nearest" });
  input.setAttribute("aria-activedescendant", `suggestion-${index}`);
}

function optionTexts(values) {
  const text = (option, value) => {
    const candidates = (fixedChoices(option) ?? []).filter(({ name }) =>
      fold(name).startsWith(fold(value)),
    );
    const sole = candidates.length === 1;
    const exact = option.choices.some((choice) => choice.value === value);
    return (
      suggested.get(`${option.key}:${value}`) ?? (sole && !exact ? candidates[0].value : value)
    );
  };
  return Object.fromEntries(
    [...values]
      .filter(([, value]) => value)
      .map(([option, value]) => [option.key, text(option, value)]),
  );
}

function submit() {
  const text = input.value.trim();
  if (!text.startsWith("/")) return text && send("say", { text });
  const line = parseLine(text);
  const { command, values, bare } = line;
  if (!command) {
    const [nearest] = matching(state.commands, line.typed);
    return nearest
      ? setLine(lineFor(nearest))
      : refuse(`There is no command ${text.slice(0, 100)} here.`);
  }
  if (bare) {
    const option = optionForBareText(line);
    if (!option)
      return refuse(
        `/${command.name} does not understand “${bare.slice(0, 100)}”. Options are written as name:value.`,
      );
    values.set(option, bare);
  }
  const missing = command.options.find((option) => option.required && !values.get(option));
  if (!missing) return send("command", { name: command.key, options: optionTexts(values) });
  if (!values.has(missing)) setLine(`${text} ${missing.name}:`);
  return notify(`The option ${missing.name} is required.`);
}

function refuse(text) {
  hidePicker();
  notify(text);
}

async function send(action, fields) {
  const typed = input.value;
  if (typed.length > 8000) return refuse("That is too long to send.");
  setLine("");
  scrollToEnd();
  byId("composer").ariaBusy = "true";
  const reply = await ask(action, fields);
  byId("composer").ariaBusy = null;
  if (reply.modal) showModal(reply.modal);
  if (!reply.refused && !reply.failed) return suggested.clear();
  if (!input.value) setLine(typed);
  return refuse(reply.refused ?? "The application did not respond");
}
