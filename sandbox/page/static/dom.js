// Building elements. Strings always become text nodes, so nothing that a user wrote is markup.

export const byId = (id) => document.getElementById(id);

export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function icon(name) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, use] = [make("svg"), make("use")];
  svg.classList.add("icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#i-${name}`);
  svg.append(use);
  return svg;
}

export function avatar(user) {
  const element = h("span.avatar", { "aria-hidden": "true", "data-letter": [...user.name][0] });
  element.style.setProperty("--hue", Number((BigInt(user.id) * 67n) % 360n));
  return element;
}

export function badge(count) {
  const label = `${count} unread`;
  return (
    count > 0 &&
    h("span.badge", { role: "img", "aria-label": label }, count > 99 ? "99+" : `${count}`)
  );
}
