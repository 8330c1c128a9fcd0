// The form that a bot can open in answer to a command or a click.

import { ask, state } from "./connection.js";
import { avatar, h } from "./dom.js";

const PARAGRAPH = 2;

export function showModal({ title, inputs }) {
  const fields = inputs.map(field);
  const failure = h("p.failure", { role: "alert", hidden: true });
  const submit = h("button.button.primary", {}, "Submit");
  const onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    const values = Object.fromEntries(
      inputs.map((input, index) => [input.custom_id, fields[index].value]),
    );
    const reply = await ask("submit", { values });
    submit.ariaBusy = null;
    if (!reply.failed && !reply.refused) return dialog.close();
    failure.textContent = reply.refused ?? "Something went wrong. Try again.";
    failure.hidden = false;
  };
  const labelled = (input, index) =>
    h(
      "label",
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

function field(input) {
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
