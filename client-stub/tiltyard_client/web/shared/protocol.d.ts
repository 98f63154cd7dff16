// Written by tests/browser_types.py from the protocol's schema. Do not edit.
export type Hello = {
  type: 'hello';
  protocol: number;
  token: string;
  since?: number | null;
  writer?: boolean;
};
export type Start = {
};
export type Pause = {
};
export type Resume = {
};
export type End = {
};
export type Skip = {
  turn?: number | null;
};
export type Undo = {
  turn?: number | null;
};
export type Edit = {
  set: Record<string, unknown>;
  combatant?: string | null;
};
export type Add = {
  combatant: string;
  sheet: Record<string, unknown>;
  initiative?: boolean;
  catalog?: Record<string, unknown>;
  keep?: boolean;
};
export type Remove = {
  combatant: string;
};
export type Roll = {
  combatant?: string | null;
  difficulty?: number | null;
  roll?: string | null;
  dice?: number | string | null;
  label?: string | null;
  traits?: Array<string> | null;
  secret?: boolean;
};
export type Invite = {
  player: string;
};
export type Revoke = {
  player: string;
};
export type Orders = {
  combatant: string;
  orders: 'ask' | 'auto';
};
export type Say = {
  text: string;
  to?: string | null;
};
export type LetGo = {
  combatant: string;
  mount: string;
};
export type Torch = {
  combatant: string;
  lit: boolean;
};
export type Batch = {
  edit?: Record<string, unknown>;
  remove?: Array<string>;
};
export type Damage = {
  combatant?: string | null;
  amount?: number | null;
  dice?: number | string | null;
  kind?: string | null;
  combatants?: Array<string> | null;
  at?: [number, number] | null;
  radius?: number | null;
};
export type Door = {
  door: number;
  open: boolean;
  combatant?: string | null;
};
export type Map = {
  scale?: number;
  field?: Record<string, unknown>;
};
export type Modify = {
  modifier: Record<string, unknown>;
  combatant?: string | null;
};
export type Autopilot = {
  on?: boolean;
  combatant?: string | null;
  side?: string | null;
};
export type Hold = {
};
export type OpenField = {
};
export type Uncover = {
  side?: string | null;
  points?: Array<[number, number]> | null;
  cover?: boolean;
};
export type Assign = {
  task: Record<string, unknown> | null;
  combatant?: string | null;
  combatants?: Array<string>;
  turn?: number | null;
};
export type Overrule = {
  bout: number;
  winner?: string | null;
  score?: [number, number] | null;
};
export type TroopOrder = {
  troop: string;
  set?: Record<string, unknown>;
  add?: Array<string>;
  remove?: Array<string>;
  disband?: boolean;
};
export type You = {
  role: 'gm' | 'player' | 'spectator' | 'host';
  player: string | null;
};
export type Turn = {
  number: number;
  actor: string | null;
};
export type Threat = {
  weapon: string;
  radius: number;
  arc: number;
};
export type Task = {
  kind?: 'attack' | 'hold' | 'guard' | 'harry' | 'patrol' | 'flee' | 'go' | 'line_up';
  who?: string | null;
  to?: [number, number] | null;
  points?: Array<[number, number]>;
  route?: Array<Array<[number, number]>>;
};
export type Dropped = {
  weapon: string;
  at: [number, number];
};
export type Effect = {
  label: string;
  rolls?: Array<string>;
  dice?: number;
  difficulty?: number;
  bonus?: number;
  speed?: number;
  rounds?: number | null;
  turns?: number | null;
  against?: boolean;
};
export type Combatant = {
  name: string;
  kind: string;
  side: string | null;
  at: [number, number];
  heading: number;
  radius: number;
  rides: string | null;
  rider: string | null;
  conditions: Array<string>;
  in_hand: string | null;
  wound_level: string;
  player?: string | null;
  hidden?: boolean;
  orders?: string;
  traits?: Record<string, number>;
  damage?: Record<string, number>;
  weapons?: Array<string>;
  threat?: Threat | null;
  altitude?: number;
  behind?: string | null;
  autopilot?: boolean;
  task?: Task | null;
  shots?: number | null;
  own_radius?: number | null;
  wind?: number | null;
  led_by?: string | null;
  elevation?: number;
  troop?: string | null;
  feats?: Array<string>;
  specialties?: Array<string>;
  powers?: Array<string>;
  used?: Array<string>;
  dropped?: Array<Dropped>;
  shield?: boolean;
  armor?: string | null;
  watch?: 'alert' | 'idle' | 'asleep';
  light?: number;
  doused?: number;
  dark_sight?: number;
  acts?: boolean;
  yielded?: boolean;
  modifiers?: Array<Effect>;
  art?: string | null;
  morale?: 'timid' | 'steady' | 'fearless';
  fearsome?: boolean;
  honorable?: boolean;
};
export type Dice = {
  count: number;
  sides: number;
  difficulty: number | null;
  bonus: number;
};
export type Prospect = {
  roll: Dice | null;
  hit: number;
  note: string;
};
export type AimOdds = {
  hit: number;
  struck: number;
  unhorses: number;
  falls: number;
  wins: number;
  loses: number;
};
export type AimCard = {
  about: string;
  against: Record<string, AimOdds>;
};
export type Prompt = {
  kind: 'choice' | 'roll';
  for: string;
  deadline: number | null;
  question?: string | null;
  text?: string | null;
  options?: Array<string>;
  default?: string | null;
  advice?: string | null;
  roll?: string | null;
  count?: number;
  sides?: number;
  difficulty?: number | null;
  bonus?: number;
  offers?: Array<string>;
  prospects?: Record<string, Prospect>;
  missing?: Record<string, string>;
  aims?: Record<string, AimCard>;
  mix?: Record<string, number>;
};
export type Names = {
  sides?: Record<string, string>;
  players?: Record<string, string>;
};
export type Goal = {
  side: string;
  kind: 'reach' | 'hold' | 'unhorse' | 'defeat';
  who?: string | null;
  area?: string | null;
  rounds?: number | null;
  name?: string | null;
};
export type Strain = {
  value: number;
  label: string;
  rule: string;
};
export type Troop = {
  name: string;
  side: string | null;
  members: Array<string>;
  fighting: number;
  leader: string | null;
  formation: 'line' | 'column' | 'wedge' | 'ring' | 'loose';
  ranks: number;
  at: [number, number];
  heading: number;
  morale: 'timid' | 'steady' | 'fearless';
  nerve: 'firm' | 'shaken' | 'routed';
  strain: Array<Strain>;
  player?: string | null;
  autopilot?: boolean;
  hidden?: boolean;
  task?: Task | null;
};
export type Source = {
  seed: number | null;
  bout: number | null;
};
export type Fixture = {
  number: number;
  stage: string;
  sources: [Source, Source];
};
export type Pass = {
  round: number;
  aims: Array<'shield' | 'helm' | 'brace'>;
  hits: [boolean, boolean];
  falls: [boolean, boolean];
};
export type Bout = {
  number: number;
  riders: [string, string];
  score: [number, number];
  winner: string | null;
  won_by: 'fall' | 'points' | 'forfeit' | 'seed' | 'overruled' | null;
  passes: Array<Pass>;
};
export type Tournament = {
  entrants: Array<string>;
  bracket: Array<Fixture>;
  bouts: Array<Bout>;
  champion: string | null;
  passes: number;
  rest: boolean;
  lots: boolean;
  watch: boolean;
  chances: boolean;
  lance: string;
};
export type Eye = {
  range: number | null;
  arc: number;
  height?: number | null;
};
export type Explored = {
  cell: number;
  tiles: Record<string, string>;
};
export type LastSeen = {
  name: string;
  at: [number, number];
  round: number;
  fate?: 'incapacitated' | 'dead' | 'escaped' | 'yielded' | null;
};
export type State = {
  name: string;
  ruleset: string;
  dice: 'server' | 'table';
  prompt_seconds: number;
  field: Record<string, unknown>;
  phase: 'setup' | 'playing' | 'paused' | 'over';
  round: number;
  turn: Turn;
  order: Array<string> | null;
  decided: boolean;
  victor: string | null;
  players: Array<string>;
  book: string;
  combatants: Record<string, Combatant>;
  prompts: Record<string, Prompt>;
  undo?: string | null;
  edition?: number;
  names?: Names;
  players_edit?: boolean;
  next?: string | null;
  goals?: Array<Goal>;
  goals_met?: Array<number>;
  autopilot_seconds?: number;
  held?: 'undo' | 'asked' | 'fault' | null;
  alone?: boolean;
  waiting?: boolean;
  goals_failed?: Array<number>;
  marks?: Record<string, number>;
  seems_up?: string | null;
  troops?: Record<string, Troop>;
  tournament?: Tournament | null;
  misled?: Array<string>;
  eyes?: Array<Record<string, Eye>>;
  explored?: Explored | null;
  last_seen?: Record<string, LastSeen>;
  unseen?: Array<string>;
};
export type Event = {
  id: string;
  seq: number;
  time: number;
  kind: string;
  text: string;
  about?: Array<string>;
  part_of?: string | null;
  quiet?: boolean;
};
export type Welcome = {
  type: 'welcome';
  protocol: number;
  you: You;
  now: number;
  limits: Record<string, number>;
  instance: string;
  connection: string;
  seq: number;
  state: State;
  events: Array<Event>;
  more: boolean;
  token?: string | null;
  encounter?: string | null;
};
export type Operation = {
  op: 'add' | 'remove' | 'replace';
  path: string;
  value?: unknown;
};
export type Diff = {
  type: 'diff';
  seq: number;
  patch: Array<Operation>;
  events: Array<Event>;
};
export type Ack = {
  type: 'ack';
  id: string;
  seq: number;
  result?: Record<string, unknown> | null;
};
export type Mistake = {
  place: string;
  label: string;
  problem: string;
};
export type Error = {
  type: 'error';
  id: string | null;
  code: string;
  message: string;
  rule?: string | null;
  problem?: string;
  mistakes?: Array<Mistake>;
  details?: Record<string, unknown> | null;
};
export type Presence = {
  type: 'presence';
  gm: number;
  spectators: number;
  players: Record<string, number>;
  writer: string | null;
};
export type Pinged = {
  type: 'ping';
  at: [number, number];
  player: string | null;
};
export type Simulating = {
  type: 'simulating';
  id: string;
  result: Record<string, unknown>;
};
export type Frame = {
  seq: number;
  patch: Array<Operation>;
  events: Array<Event>;
};
export type RoundStart = {
  round: number;
  seq: number;
};
export type Replayed = {
  seq: number;
  state: State;
  events: Array<Event>;
  frames: Array<Frame>;
  next: number | null;
  rounds: Array<RoundStart>;
  end: number;
};
export type Intent = {
  actor: string;
  maneuver: string;
  target?: string | null;
  weapon?: string | null;
  path?: Array<[number, number] | [number, number, number]> | null;
  to?: [number, number] | [number, number, number] | boolean | number | number | string | null;
  modifier?: Record<string, unknown> | boolean | number | number | string | null;
  turn?: number | null;
  at?: [number, number] | boolean | number | number | string | null;
};
export type Preview = {
  actor: string;
  maneuver: string;
  target?: string | null;
  weapon?: string | null;
  path?: Array<[number, number] | [number, number, number]> | null;
  to?: [number, number] | [number, number, number] | boolean | number | number | string | null;
  modifier?: Record<string, unknown> | boolean | number | number | string | null;
  turn?: number | null;
  at?: [number, number] | boolean | number | number | string | null;
  approach?: boolean;
  odds?: boolean;
};
export type Answer = {
  prompt: string;
  choice?: string | null;
  faces?: Array<number> | null;
};
export type Options = {
  actor: string;
  reach?: boolean;
  altitude?: number | null;
};
export type Describe = {
};
export type History = {
  limit?: number;
  before?: string | null;
};
export type Links = {
};
export type Renew = {
  seat: string;
};
export type SeatCode = {
  player: string;
};
export type Ping = {
  at: [number, number];
};
export type Upload = {
  filename: string;
  size: number;
  offset: number;
  data: string;
};
export type Picture = {
  map?: boolean;
  square?: number;
};
export type Simulate = {
  runs?: number;
  seed?: number | null;
  stop?: boolean;
  within?: number | null;
};
export type Party = {
};
export type Replay = {
  seq?: number | null;
  moment?: 'last_turn' | 'best_charge' | null;
  round?: number | null;
};
export type Look = {
  side: string;
};
export type Chances = {
};
export type Journey = {
  actor: string;
  task: Record<string, unknown>;
};
export type HostList = {
};
export type HostCreate = {
  encounter?: string | null;
  scenario?: Record<string, unknown> | null;
  bundled?: string | null;
  text?: string | null;
  filename?: string;
  upload?: boolean;
  ruleset?: string | null;
  square?: number;
  alone?: string | null;
};
export type HostLinks = {
  encounter: string;
};
export type HostDelete = {
  encounter: string;
};
export type HostDescribe = {
  ruleset: string;
};
export type HostActor = {
  actor: Record<string, unknown>;
};
export type HostRenew = {
  encounter: string;
  seat: string;
};
export type HostScenario = {
  encounter: string;
  now?: boolean;
  download?: boolean;
};
export type HostCopy = {
  encounter: string;
  now?: boolean;
  name?: string | null;
};
export type HostRename = {
  encounter: string;
  name: string;
};
export type HostBring = {
  encounter: string;
  to: string;
  rest?: boolean;
  keep?: boolean;
  wait?: boolean;
  settings?: boolean;
  replace?: boolean;
};
export type HostExport = {
  encounter: string;
  download?: boolean;
};
export type HostLibrary = {
  ruleset?: string | null;
  download?: boolean;
};
export type HostSave = {
  encounter?: string | null;
  combatant?: string | null;
  name?: string | null;
  text?: string | null;
  filename?: string;
  upload?: boolean;
  replace?: boolean | null;
};
export type HostForget = {
  name: string;
  ruleset?: string | null;
};
export type HostRoles = {
  bundled: string;
};
export type HostDownload = {
  offset: number;
};
export type HostTournament = {
  party?: string | null;
  rested?: boolean;
  ruleset?: string | null;
  players?: Array<string>;
  name?: string;
  entrants?: number;
  rivals?: Array<string>;
  lots?: boolean;
  passes?: number;
  rest?: boolean;
};
export type HostCards = {
};
export type HostWelcome = {
  type: 'welcome';
  protocol: number;
  you: You;
  now: number;
  limits: Record<string, number>;
};
export type SeatRequests = {
  intent: Intent;
  preview: Preview;
  answer: Answer;
  options: Options;
  describe: Describe;
  history: History;
  links: Links;
  renew: Renew;
  code: SeatCode;
  ping: Ping;
  upload: Upload;
  picture: Picture;
  simulate: Simulate;
  party: Party;
  replay: Replay;
  look: Look;
  chances: Chances;
  journey: Journey;
};
export type HostRequests = {
  list: HostList;
  create: HostCreate;
  links: HostLinks;
  delete: HostDelete;
  describe: HostDescribe;
  actor: HostActor;
  renew: HostRenew;
  scenario: HostScenario;
  copy: HostCopy;
  rename: HostRename;
  bring: HostBring;
  export: HostExport;
  library: HostLibrary;
  save: HostSave;
  forget: HostForget;
  upload: Upload;
  roles: HostRoles;
  download: HostDownload;
  tournament: HostTournament;
  cards: HostCards;
};
export type Commands = {
  start: Start;
  pause: Pause;
  resume: Resume;
  end: End;
  skip: Skip;
  undo: Undo;
  edit: Edit;
  add: Add;
  remove: Remove;
  roll: Roll;
  invite: Invite;
  revoke: Revoke;
  orders: Orders;
  say: Say;
  let_go: LetGo;
  torch: Torch;
  batch: Batch;
  damage: Damage;
  door: Door;
  map: Map;
  modify: Modify;
  autopilot: Autopilot;
  hold: Hold;
  open_field: OpenField;
  uncover: Uncover;
  task: Assign;
  overrule: Overrule;
  troop: TroopOrder;
};
