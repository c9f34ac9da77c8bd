// Shows what the server sends, and joins again whenever the socket is lost.
import { draw, sizeOf } from "./cells.js";

const LOST = "The GM’s machine is not answering. Trying again… If sharing was restarted, ask for the new address.";
const part = (id) => document.getElementById(id);
const scene = part("scene");
let socket, frame, retry;
let pause = 250;

function element(tag, children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// Words only ever become text nodes, so no name or note can act as HTML.
function span([text, style]) {
  const made = element("span", [text]);
  const [color = "", backgroundColor = ""] = style.match(/#\w{6}/g) ?? [];
  made.className = style.replace(/(on )?#\w{6}/g, "");
  Object.assign(made.style, { color, backgroundColor });
  return made;
}

const spans = (runs) => runs.map(span);
const each = (tag, texts) => texts.map((runs) => element(tag, spans(runs)));

function routeTable([route, moves]) {
  const rows = moves.map((cells) => element("tr", each("td", cells)));
  return element("table", [element("caption", spans(route)), ...rows]);
}

function showWords({ board, notice }) {
  part("notice").textContent = notice;
  document.body.classList.toggle("empty", !board);
  if (!board) return;
  for (const id of ["title", "clock", "turns", "gap", "heading"]) part(id).replaceChildren(...spans(board[id]));
  part("runners").replaceChildren(...each("li", board.runners));
  part("choices").replaceChildren(...board.choices.map(routeTable));
  part("words").replaceChildren(...each("p", board.words));
  part("story").replaceChildren(...board.story.map((entry) => element("div", each("p", entry))).reverse());
  part("story").scrollTop = 0;
  document.title = part("title").textContent;
}

function resized() {
  if (frame) draw(scene, frame);
  if (socket?.readyState === WebSocket.OPEN) socket.send(sizeOf(scene));
}

function join() {
  let farewell = { why: LOST, again: true };
  retry = null;
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onopen = resized;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.farewell) {
      farewell = message.farewell;
      return;
    }
    pause = 250;
    if (message.words) showWords(message.words);
    if (message.frame) draw(scene, (frame = message.frame));
    socket.send("seen");
  };
  socket.onclose = () => {
    part("notice").textContent = farewell.why;
    if (farewell.again) retry = setTimeout(join, (pause = Math.min(2 * pause, 4000)));
  };
}

// A phone that wakes may hold a socket that died while it slept, so it always takes a new one.
function rejoin() {
  if (document.hidden || (socket.readyState === WebSocket.CLOSED && !retry)) return;
  clearTimeout(retry);
  socket.onclose = socket.onmessage = null;
  socket.close();
  join();
}

document.addEventListener("visibilitychange", rejoin);
addEventListener("online", rejoin);
new ResizeObserver(resized).observe(scene);
join();
