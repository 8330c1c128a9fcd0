// Starts the page, and redraws its parts as the sandbox reports changes.

import { drawComposer } from "./composer.js";
import { ask, connect, state } from "./connection.js";
import { drawFrame, drawStatus } from "./frame.js";
import { drawHistory } from "./history.js";
import { address, followAddress } from "./navigation.js";
import { refreshRelativeTimes } from "./times.js";

const reportWatching = () => ask("watch", { watched: !document.hidden });

function opened() {
  reportWatching();
  followAddress();
}

function changed(changes, messages) {
  drawStatus();
  if (!state.me) return;
  if ("me" in changes || "open" in changes) history.replaceState(null, "", address(state.open));
  drawFrame(changes);
  drawHistory(changes, messages);
  drawComposer(changes);
  refreshRelativeTimes();
}

addEventListener("popstate", followAddress);
document.addEventListener("visibilitychange", reportWatching);
connect(opened, changed);
