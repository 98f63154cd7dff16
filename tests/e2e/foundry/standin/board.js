// Foundry's screen: tokens that can be dragged and right-clicked, windows, notifications and the chat log.

import {Hooks} from './documents.js';

const ZOOM = 0.3;
const byId = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const pixels = (box) => Object.fromEntries(Object.entries(box).map(([side, value]) => [side, `${value}px`]));

export class ApplicationV2 {
  static #front = 10;

  constructor(options) {
    this.options = options;
  }

  async render() {
    const {classes, window, position} = this.options;
    this.element = make('div', {className: ['application', ...classes].join(' ')});
    this.element.innerHTML = '<header><b></b><button>×</button></header><section class="window-content">';
    this.element.querySelector('b').textContent = window.title;
    this.element.querySelector('button').onclick = () => this.close();
    Object.assign(this.element.style, pixels(position));
    this._replaceHTML(await this._renderHTML(), this.element.querySelector('section'));
    document.body.append(this.element);
    this.bringToFront();
  }

  bringToFront() {
    this.element.style.zIndex = ++ApplicationV2.#front;
  }

  async close() {
    this.element.remove();
    this._onClose({});
  }

  _onClose() {}
}

export const notify = (className) => (innerHTML) => byId('notifications').prepend(make('li', {className, innerHTML}));

function showHud(token) {
  byId('token-hud')?.remove();
  const element = make('div', {id: 'token-hud', innerHTML: '<div class="col left"></div>'});
  element.onclick = () => element.remove();
  Object.assign(element.style, {position: 'absolute'}, pixels({left: token.x - 90, top: token.y}));
  byId('hud').append(element);
  Hooks.call('renderTokenHUD', {object: {document: token}}, element);
}

function drag(token, down) {
  onpointerup = ({clientX, clientY}) => {
    onpointerup = null;
    const moved = {x: token.x + (clientX - down.clientX) / ZOOM, y: token.y + (clientY - down.clientY) / ZOOM};
    const to = token.getSnappedPosition(moved);
    if (to.x !== token.x || to.y !== token.y) void token.move([to], {method: 'dragging'});
  };
}

/** Tokens stack by elevation, then by `sort`, then the newest on top. */
function drawTokens() {
  const {size} = canvas.scene.grid;
  const tokens = canvas.scene.tokens.contents.filter((token) => game.user.isGM || !token.hidden);
  tokens.sort((one, other) => one.elevation - other.elevation || one.sort - other.sort);
  const nodes = tokens.map((token) => {
    const node = make('div', {className: 'token', id: token.id, textContent: token.name});
    const box = {left: token.x, top: token.y, width: token.width * size, height: token.height * size};
    Object.assign(node.style, pixels(box));
    if (token.actor?.testUserPermission(game.user, 'OWNER')) {
      node.onpointerdown = (event) => (event.button ? showHud(token) : drag(token, event));
    }
    return node;
  });
  byId('board').replaceChildren(...nodes);
}

function drawChat() {
  const card = ({speaker, content}) => {
    const node = make('article', {innerHTML: content});
    node.prepend(make('b', {textContent: speaker.alias}));
    return node;
  };
  byId('chat').replaceChildren(...game.messages.contents.map(card));
}

export function drawScreen() {
  const {width, height} = canvas.scene.dimensions;
  Object.assign(byId('board').style, pixels({width, height}));
  for (const action of ['create', 'update', 'delete']) {
    Hooks.on(`${action}Token`, drawTokens);
    Hooks.on(`${action}ChatMessage`, drawChat);
  }
  Hooks.on('canvasReady', drawTokens);
  drawChat();
  const controls = {tokens: {tools: {}}};
  Hooks.call('getSceneControlButtons', controls);
  for (const {title, onChange} of Object.values(controls.tokens.tools)) {
    const onclick = (event) => onChange(event, true);
    byId('controls').append(make('button', {ariaLabel: title, textContent: '♞', onclick}));
  }
}
