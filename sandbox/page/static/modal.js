// The form that a bot can open in answer to a command or a click.

import { ask, state } from "./connection.js";
import { avatar, h } from "./dom.js";

const PARAGRAPH = 2;
const STRING_SELECT = 3;
const CHECKBOX_GROUP = 22;

export function showModal({ title, inputs }) {
  const fields = inputs.map(field);
  const failure = h("p.failure", { role: "alert", hidden: true });
  const submit = h("button.button.primary", {}, "Submit");
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    const values = Object.fromEntries(
      inputs.map((input, index) => [input.custom_id, answerIn(fields[index])]),
    );
    const reply = await ask("submit", { values });
    submit.ariaBusy = null;
    if (!reply.failed && !reply.refused) return dialog.close();
    failure.textContent = reply.refused ?? "Something went wrong. Try again.";
    failure.hidden = false;
  };
  const labelled = (input, index) =>
    h(
      input.type === CHECKBOX_GROUP ? "div.labelled" : "label.labelled",
      {},
      h("span", {}, input.label),
      input.description && h("small", {}, input.description),
      fields[index],
    );
  const cancel = h(
    "button.button.secondary",
    { type: "button", onclick: () => dialog.close() },
    "Cancel",
  );
  const dialog = h(
    "dialog.modal",
    { "aria-label": title, onclose: () => dialog.remove() },
    h(
      "form",
      { onsubmit },
      h("h2", {}, avatar(state.bot), title),
      inputs.map(labelled),
      failure,
      h("footer", {}, cancel, submit),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

function answerIn(element) {
  if (!element.matches("fieldset, select")) return element.value;
  return [...element.querySelectorAll(":checked")].map((chosen) => chosen.value);
}

function field(input) {
  if (input.type === STRING_SELECT) return menu(input);
  return input.type === CHECKBOX_GROUP ? checkboxes(input) : textInput(input);
}

function menu({ label, options }) {
  const item = (option) =>
    h("option", { value: option.value, selected: Boolean(option.default) }, option.label);
  return h("select", { "aria-label": label }, options.map(item));
}

function checkboxes({ label, options }) {
  const box = (option) =>
    h(
      "label.option",
      {},
      h("input", {
        type: "checkbox",
        "aria-label": option.label,
        value: option.value,
        checked: Boolean(option.default),
      }),
      h(
        "span.words",
        {},
        h("span", {}, option.label),
        option.description && h("small", {}, option.description),
      ),
    );
  return h("fieldset", { "aria-label": label }, options.map(box));
}

function textInput(input) {
  const element = h(input.style === PARAGRAPH ? "textarea" : "input", {
    "aria-label": input.label,
    placeholder: input.placeholder,
    required: input.required !== false,
    minlength: input.min_length,
    maxlength: input.max_length ?? 4000,
  });
  element.value = input.value ?? "";
  return element;
}
