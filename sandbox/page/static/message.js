// One message: its heading, text, embeds, files, components and thread.

import { componentRows } from "./components.js";
import { ask, state } from "./connection.js";
import { avatar, h, icon } from "./dom.js";
import { inline, markdown } from "./markdown.js";
import { address, link, placeLink } from "./navigation.js";
import { timestamp } from "./times.js";

const ONLY_EMOJI = /^(?:\s*(?:<a?:\w+:\d+>|\p{Emoji_Presentation}|\p{Emoji}\uFE0F)\u200D?){1,30}$/u;

export function drawMessage(message) {
  const { author, embeds, files } = message;
  const embedded = embeds.flatMap((embed) => [embed.image?.url, embed.thumbnail?.url]);
  const loose = files.filter((file) => !embedded.includes(`attachment://${file.filename}`));
  const article = h(
    "article.message",
    {
      id: `message-${message.id}`,
      "data-edits": String(message.edits),
      "aria-label": `${message.ephemeral ? "Private message" : "Message"} from ${author.name}`,
    },
    cause(message),
    avatar(author),
    h(
      "div.body",
      {},
      h(
        "header",
        {},
        h("b", {}, author.name),
        author.bot && h("span.tag", {}, "APP"),
        timestamp(message.at, "t"),
        message.silent && icon("silent"),
      ),
      content(message),
      loose.map(attachment),
      embeds.map((each) => embed(each, files)),
      componentRows(message),
      message.thread && threadChip(message.thread),
      message.ephemeral && privacyNote(message),
    ),
  );
  article.classList.toggle("ephemeral", message.ephemeral);
  article.classList.toggle("mentions-me", message.mentionsMe);
  return article;
}

function cause({ used, replyTo }) {
  if (used)
    return h(
      "p.cause",
      {},
      avatar(used.by),
      h("b", {}, used.by.name),
      " used ",
      h("span.mention", {}, used.command),
    );
  if (!replyTo) return null;
  const line = placeLink(
    "a",
    `${address(state.open)}#${replyTo.id}`,
    {},
    inline(replyTo.line || "See the message"),
  );
  return h("p.cause", {}, avatar(replyTo.by), h("b", {}, replyTo.by.name), line);
}

function content({ content: text, loading, edited, author }) {
  if (loading) return h("p.thinking", {}, `${author.name} is thinking…`);
  if (!text) return null;
  const selector = ONLY_EMOJI.test(text) ? "div.text.jumbo" : "div.text";
  return h(selector, {}, markdown(text), edited && h("span.edited", { "aria-hidden": "true" }));
}

const ownPath = (file) => new URL(file.url).pathname;
const isPicture = (file) => /^image\/(png|jpeg|gif|webp)$/.test(file.content_type);

function attachment(file) {
  if (isPicture(file)) {
    const image = h("img", {
      src: ownPath(file),
      alt: file.description || file.filename,
      title: file.description,
    });
    return h("a.picture", { href: ownPath(file), target: "_blank" }, image);
  }
  const size = file.size < 1024 ? `${file.size} B` : `${(file.size / 1024).toFixed(1)} KB`;
  const name = h("a", { href: ownPath(file), download: file.filename }, file.filename);
  return h("div.file", {}, icon("file"), h("span.words", {}, name, h("small", {}, size)));
}

function embed(
  { author, title, url, description, fields = [], image, thumbnail, footer, color, timestamp: at },
  files,
) {
  const picture = (source) => {
    const file = source && files.find((file) => source.url === `attachment://${file.filename}`);
    return file && attachment(file);
  };
  const field = ({ name, value, inline: beside }) =>
    h(
      beside ? "div.beside" : "div",
      {},
      h("b", {}, inline(name)),
      h("div.text", {}, markdown(value)),
    );
  const element = h(
    "div.embed",
    {},
    thumbnail && h("div.thumbnail", {}, picture(thumbnail)),
    author && h("b", {}, author.name),
    title && h("b.title", {}, url ? link("a", url, inline(title)) : inline(title)),
    description && h("div.text", {}, markdown(description)),
    fields.length && h("div.fields", {}, fields.map(field)),
    picture(image),
    (footer || at) &&
      h(
        "small",
        {},
        footer?.text,
        footer && at && " • ",
        at && timestamp(Date.parse(at) / 1000, "s"),
      ),
  );
  if (color) element.style.borderLeftColor = `#${color.toString(16).padStart(6, "0")}`;
  return element;
}

function threadChip({ id, name, count }) {
  const total = h("span", {}, `${count} ${count === 1 ? "message" : "messages"} ›`);
  return placeLink(
    "a.thread-chip",
    address(id),
    { "aria-label": `Open thread ${name}` },
    icon("thread"),
    h("b", {}, name),
    total,
  );
}

function privacyNote(message) {
  const onclick = () => ask("dismiss", { message: message.id });
  return h(
    "p.privacy",
    {},
    icon("eye"),
    "Only you can see this · ",
    h("button", { type: "button", onclick }, "Dismiss"),
  );
}
