// The socket to the sandbox, and the state that it keeps current.

const RETRY_MS = 1000;
const LONGEST_PRESS_MS = 500;
const waiting = new Map();
let socket;
let serial = 0;
let released;

// A button redrawn between press and release would lose its click, so changes wait for the release.
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("click", () => setTimeout(resolve), { once: true, capture: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});

export const state = { connected: false };

export const me = () => state.members.find((member) => member.id === state.me);
export const findUser = (id) => [...state.members, state.bot].find((user) => user.id === id);
export const findChannel = (id) => state.channels.find((channel) => channel.id === id);
export const openChannel = () => findChannel(state.open);
export const openGuild = () => state.guilds.find((guild) => guild.id === openChannel().guild);

/** The users, roles or channels that can be picked here, each with an id and a name. */
export function nameable(kind, channelTypes) {
  const guild = openGuild();
  if (kind === "user")
    return (guild?.members ?? [state.me, state.bot.id]).map(findUser).filter(Boolean);
  if (kind === "role") return guild?.roles ?? [];
  const fits = (channel) => !channelTypes?.length || channelTypes.includes(channel.type);
  return state.channels.filter((channel) => channel.guild === guild?.id && fits(channel));
}

/** Ask for an action. The reply has `refused`, `failed`, `modal` or `choices`, or none of them. */
export function ask(action, fields = {}) {
  if (!state.connected) return Promise.resolve({ failed: true });
  const id = ++serial;
  socket.send(JSON.stringify({ action, id, ...fields }));
  return new Promise((resolve) => waiting.set(id, resolve));
}

export function connect(onOpen, onChange) {
  socket = new WebSocket(`ws://${location.host}/page/socket`);
  socket.onopen = () => {
    state.connected = true;
    onOpen();
  };
  let handled = Promise.resolve();
  socket.onmessage = (event) => {
    handled = handled
      .then(() => released)
      .then(() => receive(event))
      .catch(reportError);
  };
  const receive = (event) => {
    const { reply, messages = [], ...changes } = JSON.parse(event.data);
    Object.assign(state, changes);
    onChange(changes, messages);
    waiting.get(reply?.id)?.(reply);
    waiting.delete(reply?.id);
  };
  socket.onclose = () => {
    state.connected = false;
    for (const resolve of waiting.values()) resolve({ failed: true });
    waiting.clear();
    onChange({}, []);
    setTimeout(() => connect(onOpen, onChange), RETRY_MS);
  };
}
