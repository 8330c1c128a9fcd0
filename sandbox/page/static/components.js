// Buttons and select menus under a message.

import { ask, nameable } from "./connection.js";
import { avatar, byId, fill, h, icon } from "./dom.js";
import { emoji } from "./markdown.js";
import { showModal } from "./modal.js";
import { link } from "./navigation.js";

const BUTTON = 2;
const LINK_STYLE = 5;
const STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };
const PICKS = { 5: "user", 6: "role", 8: "channel" };

export function componentRows(message) {
  const draw = (component) => (component.type === BUTTON ? button : select)(message, component);
  return message.rows.map((row) => h("div.row", {}, row.map(draw)));
}

async function interact(action, message, component, element, fields) {
  if (element.ariaBusy) return;
  const article = () => byId(`message-${message.id}`);
  article().querySelector(".failure")?.remove();
  element.ariaBusy = "true";
  const reply = await ask(action, {
    message: message.id,
    edits: message.edits,
    component: component.custom_id,
    ...fields,
  });
  element.ariaBusy = null;
  if (reply.modal) showModal(reply.modal);
  if (reply.failed || reply.refused) {
    const text = reply.refused ?? "This interaction failed";
    article()
      ?.querySelector(".body")
      .append(h("p.failure", { role: "alert" }, text));
  }
}

function button(message, component) {
  const face = [
    component.emoji && emoji(component.emoji),
    component.label && h("span", {}, component.label),
  ];
  if (component.style === LINK_STYLE && !component.disabled) {
    return link("a.button.secondary", component.url, face, icon("link"));
  }
  const attributes = {
    type: "button",
    disabled: Boolean(component.disabled),
    "data-custom-id": component.custom_id,
    onclick: (event) => interact("click", message, component, event.currentTarget),
  };
  return h(`button.button.${STYLES[component.style] ?? "secondary"}`, attributes, face);
}

function optionsOf(component) {
  const kind = PICKS[component.type];
  if (!kind) return component.options;
  const defaults = (component.default_values ?? []).map((value) => value.id);
  return nameable(kind, component.channel_types).map((thing) => ({
    label: thing.name,
    value: thing.id,
    default: defaults.includes(thing.id),
    user: kind === "user" && thing,
  }));
}

function select(message, component) {
  const { min_values: least = 1, max_values: most = 1 } = component;
  const name = component.placeholder || "Make a selection";
  const options = optionsOf(component);
  const defaults = options.filter((option) => option.default);
  const shown = defaults.length
    ? h("span", {}, defaults.map((option) => option.label).join(", "))
    : h("span.placeholder", {}, name);
  const trigger = h("button.select", {
    type: "button",
    role: "combobox",
    "aria-label": name,
    "aria-haspopup": "listbox",
    "aria-expanded": "false",
    "data-custom-id": component.custom_id,
    disabled: Boolean(component.disabled),
    onclick: () => openMenu(trigger, name, options, least, most, send),
  });
  const send = (values) => interact("select", message, component, trigger, { values });
  return fill(trigger, shown, icon("down"));
}

/** The menu is a dialog outside the message, so it stays open while the message is edited. */
function openMenu(trigger, name, options, least, most, send) {
  const several = most > 1 || least === 0;
  const chosen = new Set(options.filter((option) => option.default).map((option) => option.value));
  const finish = (values) => {
    dialog.close();
    send(values);
  };
  const done = h(
    "button.button.primary",
    { type: "button", onclick: () => finish([...chosen]) },
    "Select",
  );
  const refresh = () => {
    rows.forEach((row, index) =>
      row.setAttribute("aria-selected", chosen.has(options[index].value)),
    );
    done.disabled = chosen.size < least || chosen.size > most;
  };
  const toggle = ({ value }) => {
    if (!several) return finish([value]);
    if (!chosen.delete(value)) chosen.add(value);
    refresh();
  };
  const rows = options.map((option) =>
    h(
      "button.option",
      { type: "button", role: "option", "aria-label": option.label, onclick: () => toggle(option) },
      option.user ? avatar(option.user) : option.emoji && emoji(option.emoji),
      h(
        "span.words",
        {},
        h("span", {}, option.label),
        option.description && h("small", {}, option.description),
      ),
      icon("check"),
    ),
  );
  const onkeydown = (event) => {
    const neighbour = {
      ArrowDown: event.target.nextSibling,
      ArrowUp: event.target.previousSibling,
    }[event.key];
    if (neighbour) event.preventDefault();
    neighbour?.focus();
  };
  const dialog = h(
    "dialog.menu",
    { "aria-label": name, onclick: (event) => event.target === dialog && dialog.close() },
    h(
      "div",
      { role: "listbox", "aria-label": name, "aria-multiselectable": `${several}`, onkeydown },
      rows,
    ),
    several &&
      h(
        "footer",
        {},
        h("small", {}, `Choose ${least === most ? most : `${least} to ${most}`}`),
        done,
      ),
  );
  dialog.addEventListener("close", () => {
    trigger.ariaExpanded = "false";
    dialog.remove();
  });
  refresh();
  trigger.ariaExpanded = "true";
  document.body.append(dialog);
  dialog.showModal();
  placeBeside(dialog, trigger.getBoundingClientRect());
}

function placeBeside(dialog, { left, top, bottom, width }) {
  const fitsBelow = bottom + dialog.offsetHeight + 8 < innerHeight;
  const y = fitsBelow ? bottom + 4 : Math.max(4, top - dialog.offsetHeight - 4);
  for (const [name, value] of Object.entries({ x: left, y, width }))
    dialog.style.setProperty(`--${name}`, `${value}px`);
}
