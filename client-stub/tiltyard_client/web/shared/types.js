// The protocol's generated types under the names that the pages use, and the shapes that its schema leaves open.

/** @import * as Wire from './protocol.js' */

/** @typedef {import('preact').ComponentChildren} Markup */
/** @typedef {Wire.Commands} Commands */

/**
 * The fields of each type of request, on a seat's socket or the host's.
 * @typedef {{[T in keyof Wire.SeatRequests | keyof Wire.HostRequests]:
 *   | (T extends keyof Wire.SeatRequests ? Wire.SeatRequests[T] : never)
 *   | (T extends keyof Wire.HostRequests ? Wire.HostRequests[T] : never)}} Requests
 */

/**
 * @template Shape
 * @typedef {Shape extends unknown ? keyof Shape : never} KeysOf
 */

/**
 * @template Given, Shape
 * @typedef {Exclude<KeysOf<Given>, KeysOf<Shape>>} Strays
 */

/**
 * `Given`, if it has no field that `Shape` lacks. By itself, TypeScript checks that only of a literal.
 * @template Given, Shape
 * @typedef {Given & Record<Strays<Given, Shape>, never>} Exact
 */

/** @typedef {[number, number]} Point */
/** @typedef {Point | [x: number, y: number, altitude: number]} Waypoint */
/** @typedef {Record<string, unknown>} Fields */
/** @typedef {Wire.You} You */
/** @typedef {{frame: number} & Record<string, number>} Limits */
/** @typedef {Omit<Wire.Presence, 'type'>} Presence */
/** @typedef {{op: string, path: string, value?: unknown}} Operation */
/** @typedef {{events: GameEvent[], welcome: boolean, more: boolean, speed?: number}} Change `speed` is a replay's. */

/**
 * @typedef {object} Field
 * @property {number} width
 * @property {number} height
 * @property {Point[][]} walls
 * @property {Point[][]} fences
 * @property {{walls: Point[][], fences: Point[][]}} [standing] What the doorways leave of them, if any door cuts one.
 * @property {Area[]} areas
 * @property {Door[]} doors
 * @property {string | null} image
 * @property {number} square Meters in one of the picture's squares.
 * @property {boolean} fog
 * @property {'day' | 'dusk' | 'night'} light
 * @property {Light[]} lights
 */

/** @typedef {{points: Point[], open: boolean, locked: boolean, secret?: boolean}} Door */
/** @typedef {{at: Point, radius: number, color: string | null}} Light */
/** @typedef {Wire.Eye} Eye */
/** @typedef {Wire.Explored} Explored */
/** @typedef {Wire.LastSeen} LastSeen */
/**
 * @typedef {object} Area
 * @property {string} label
 * @property {Point[]} points
 * @property {string | null} [ground]
 * @property {number} [height] Which makes it the top of a hill.
 * @property {number | null} [slope]
 * @property {number | null} [rounds] Until it is gone.
 */
/** @typedef {Required<Wire.Goal>} Goal */
/** @typedef {{label: string, cost: number, safe_pace: string, shelter: number, water: boolean, sight?: number | null}} Going A ground. */

/** @typedef {Wire.Troop} Troop */
/** @typedef {Wire.Task} Task */
/** @typedef {{task: Task, turns: {path: Point[], pace: string, risk: string | null}[]}} Journey */
/** @typedef {Wire.Effect} Modifier */
/** @typedef {Wire.Combatant & Fields} Combatant A sheet, with the ruleset's own fields. */

/** @typedef {{value: number, label: string, rule: string}} Term */
/** @typedef {{total: number, base: Term, modifiers: Term[]}} Figure */

/**
 * A roll before it is made.
 * @typedef {object} Roll
 * @property {string} roll
 * @property {string | null} for
 * @property {number} count
 * @property {number} sides
 * @property {number | null} difficulty
 * @property {number} bonus
 * @property {{dice?: Figure, difficulty?: Figure, bonus?: Figure}} figures
 */

/** @typedef {Wire.Prospect} Prospect */
/** @typedef {Wire.Tournament} Tournament */
/** @typedef {Wire.Bout} Bout */
/** @typedef {Wire.AimCard} AimCard */
/** @typedef {Omit<Wire.Prompt, 'for'> & {for: string | null} & Partial<Roll>} Prompt Other sides see only `kind`, `for` and `deadline`. */

/** @typedef {'held' | 'misled' | 'names' | 'undo' | 'eyes' | 'explored' | 'last_seen' | 'unseen'} Unsent What some seats are not told. */
/** @typedef {{field: Field, goals: Goal[], combatants: Record<string, Combatant>, prompts: Record<string, Prompt>}} Refined */
/** @typedef {Required<Omit<Wire.State, Unsent | keyof Refined>> & Pick<Wire.State, Unsent> & Refined} State */

/**
 * @typedef {object} Happening
 * @property {number[]} [faces]
 * @property {string} [outcome]
 * @property {string} [actor]
 * @property {string | null} [mount]
 * @property {string} [target]
 * @property {Point[]} [path]
 * @property {number} [amount]
 * @property {number} [round]
 * @property {string | null} [player]
 * @property {string} [line]
 * @property {string} [to]
 * @property {{label: string, text: string, round?: number}[]} [recap] A line with a `round` can be replayed.
 * @property {number} [bout]
 * @property {boolean} [watched] Of a pass.
 * @property {string | null} [name]
 * @property {string} [phase]
 * @property {boolean} [secret]
 * @property {boolean} [glimpse]
 * @property {string} [why]
 * @property {Task} [task]
 * @property {string} [charge]
 * @property {string} [cause]
 * @property {boolean} [stood]
 * @property {Troop['nerve']} [nerve]
 * @property {Point[]} [outline]
 * @property {[first: string, last: string] | null} [undone]
 */
/** @typedef {Wire.Event & Happening & Partial<Roll>} GameEvent */

/** @typedef {{seq: number, patch: Operation[], events: GameEvent[]}} Frame */
/** @typedef {{state: State, events: GameEvent[], frames: Frame[]}} Footage */
/** @typedef {Omit<Wire.Replayed, keyof Footage> & Footage} Replayed */

/**
 * @typedef {object} Spec
 * @property {'integer' | 'number' | 'boolean' | 'text' | 'choice' | 'list' | 'combatant' | 'modifier'} kind
 * @property {string} label
 * @property {string} [about]
 * @property {string} [help] The `about` for people, without the rule's slug and mark.
 * @property {boolean} [internal] Bookkeeping, which no form shows.
 * @property {boolean} [minor] A hero who is made of a starter takes the default.
 * @property {boolean} [ordered] Of a list whose items keep the order of its choices.
 * @property {'allies' | 'traits' | 'conditions' | 'grounds' | null} [among]
 * @property {unknown} [default]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 * @property {'person' | 'mount' | null} [only]
 * @property {unknown} [value] A house rule's value in this encounter.
 */

/**
 * A ruleset's own fields stand beside these, and are spread in.
 * @typedef {Pick<Wire.Intent, 'actor' | 'maneuver' | 'to' | 'modifier'> & {target?: string, weapon?: string, at?: Point, path?: Waypoint[]}} Intent
 */

/**
 * @typedef {object} Maneuver
 * @property {string} maneuver
 * @property {string} label
 * @property {string} about
 * @property {string | null} unavailable
 * @property {'optional' | 'required'} path
 * @property {'optional' | 'required' | null} target
 * @property {boolean} charge
 * @property {string | null} run_up_pace Of the ride that must set it up, on the turn before.
 * @property {string[] | null} targets
 * @property {string[]} [troops] Those that may be its target.
 * @property {Record<string, Spec>} [troop_fields] If the actor is a troop.
 * @property {string | null} likeliest Of the targets, the one to begin with.
 * @property {string | null} out_of_reach
 * @property {Record<string, string>} powers_out_of_reach Why each of these can get to no enemy.
 * @property {string[] | null} weapons
 * @property {Record<string, Spec>} fields
 */

/** @typedef {{pace: string, jump: boolean, fly?: boolean, polygons: Point[][]}} Region */

/**
 * @typedef {object} Options
 * @property {{name: string, up_to: number}[]} paces
 * @property {Region[]} [reach]
 * @property {{meters: number, reach: Region[]} | null} spur What spurs would add, if they can be used.
 * @property {Point[][]} [dead_ground] What crests hide from the actor.
 * @property {number | null} ceiling
 * @property {{last: string, least: number}} momentum
 * @property {Maneuver[]} maneuvers
 * @property {number | null} door One that is best opened first.
 * @property {Intent[]} suggestions
 * @property {string[]} summaries
 * @property {string[]} reasons
 * @property {Record<string, AimCard>} [aims] For a rider in a tournament's bout.
 * @property {string[]} [offers] What that rider may add to an aim.
 */

/** @typedef {{hit?: number, damage: number, down: number, out: number, alerted?: number}} Outlook */
/** @typedef {{kind: string, at: Point, label: string, by: string, target: string | null}} Mark */
/** @typedef {{reached: number, ends: number, hit: number | null}} MarkOdds */
/** @typedef {{hit: number, combatants: Record<string, Outlook>, marks: MarkOdds[], rolls: string[], troops?: Record<string, NerveOdds>, margin?: number}} Odds */
/** @typedef {Roll & {cause: 'shock' | 'losses' | 'panic' | 'rally', chance: number, passes: number, strain: Term[]}} NerveRoll */
/** @typedef {{stands: number, shaken: number, routed: number, rolls: NerveRoll[]}} NerveOdds */
/** @typedef {{actor: string, target: string | null, path: Point[], end: Point, heading: number, alone: boolean}} Part A member's, of a troop's turn. */

/** @typedef {{origin: Point, outline: Point[], reached: string[]}} Burst */

/**
 * @typedef {object} Preview
 * @property {Intent & {jump?: boolean}} intent
 * @property {Point[]} path
 * @property {number | null} heading
 * @property {Part[]} [members]
 * @property {Mark[]} marks
 * @property {{path: number, blow: number}} [noise] Meters that each is heard.
 * @property {{by: string, at: Point, cause: 'sight' | 'noise' | 'attack'}[]} [notices]
 * @property {number} altitude
 * @property {(NonNullable<Combatant['threat']> & {heading: number}) | null} threat Of the attack that it would hold.
 * @property {Burst | null} burst
 * @property {number} climb
 * @property {number} descent
 * @property {Point[][]} [dead_ground] As seen from the path's end.
 * @property {string[]} leaves What it means for the next turn.
 * @property {number} cost
 * @property {number} length
 * @property {string} pace
 * @property {Roll[]} rolls
 * @property {Odds | null} odds
 * @property {string | null} reason
 */

/**
 * @typedef {object} Report Of a simulation, so far.
 * @property {number} runs
 * @property {Record<string, number>} wins
 * @property {Record<string, [number, number]>} margins
 * @property {number} draws
 * @property {number} rounds
 * @property {[number, number]} usual_rounds
 * @property {Record<string, {out: number, unhorsed: number}>} combatants
 * @property {string[]} notes
 * @property {Record<string, number>} champions
 * @property {Record<string, {who: string, text: string}[]>} first_falls By side.
 * @property {string[]} warnings
 * @property {'asked' | 'time' | 'sure' | null} [stopped]
 */

/** @typedef {'weapons' | 'armors' | 'mounts' | 'powers'} Shelf */

/**
 * @typedef {object} Describe
 * @property {string} ruleset
 * @property {string} label
 * @property {Record<string, Spec>} traits
 * @property {Record<string, Spec>} damage
 * @property {Record<string, Spec>} sheet
 * @property {Record<string, Spec>} intent
 * @property {string[]} words
 * @property {Spec} morale
 * @property {boolean} specialties
 * @property {Record<string, string>} feats
 * @property {Record<string, string>} conditions
 * @property {Record<string, string>} rolls
 * @property {string[]} called_rolls
 * @property {string[]} wound_levels
 * @property {Record<string, Spec>} house_rules
 * @property {Record<Shelf, Record<string, Fields>> & {grounds?: Record<string, Going>}} catalog
 * @property {Record<Shelf, Record<string, Spec>>} entry_fields
 * @property {{house_rules?: Fields, traits?: Record<string, number>} & Partial<Record<Shelf, Record<string, Fields>>>} [own]
 */

/**
 * @typedef {object} Links
 * @property {string} encounter
 * @property {string} base
 * @property {{gm: string, spectator: string, players: Record<string, string>}} tokens
 * @property {Record<string, string>} names
 */

/** @typedef {'encounter' | 'name' | 'ruleset' | 'phase'} About */
/** @typedef {{name?: string, side?: string, weapons?: string[], mount?: {kind: string}} & Fields} SavedSheet */
/** @typedef {{label: string, gear: string[], role: 'hero' | 'foe' | null, starter: boolean}} SavedAbout */
/** @typedef {{ruleset: string, name: string, sheet: SavedSheet, catalog: Fields} & SavedAbout} Saved */
/** @typedef {{filename?: string, size?: number}} Offered With `download: true`. */

/**
 * @typedef {object} Listing
 * @property {({created: number, players: string[], next: string | null, alone?: true} & Record<About, string>)[]} encounters
 * @property {{scenario: string, name: string, ruleset: string, edition: number}[]} scenarios
 * @property {{ruleset: string, label: string}[]} rulesets
 */

/**
 * @typedef {object} Measured Of a bundled fight, by autopilot.
 * @property {number} runs
 * @property {number} rounds The median.
 * @property {number | null} bouts Of a tournament, whose rounds are its passes.
 * @property {{name: string, mark: number | null, share: number}[]} sides
 */

/**
 * @typedef {object} Card A bundled fight.
 * @property {string} scenario
 * @property {string} name
 * @property {string} ruleset
 * @property {string | null} teaches
 * @property {number} players
 * @property {boolean} troops
 * @property {[id: string, name: string][]} roles
 * @property {Measured | null} measured
 * @property {Field} field
 * @property {Record<string, Going>} grounds
 * @property {{at: Point, heading: number, mark: number | null, mounted: boolean}[]} figures
 */

/**
 * What each type of request resolves with.
 * @typedef {object} Results
 * @property {undefined} intent
 * @property {undefined} answer
 * @property {Preview} preview
 * @property {Options} options
 * @property {Journey} journey
 * @property {{state: State}} look
 * @property {Describe} describe
 * @property {{events: GameEvent[], more: boolean}} history
 * @property {Replayed} replay
 * @property {{token: string} | undefined} command
 * @property {Links} links
 * @property {Links} renew
 * @property {{code: string, expires: number}} code
 * @property {Report} simulate
 * @property {Pick<Report, 'runs' | 'champions'>} chances
 * @property {Links & {notes?: string[]}} tournament
 * @property {{roles: [id: string, name: string][]}} roles
 * @property {Listing} list
 * @property {{cards: Card[]}} cards
 * @property {Links & {notes?: string[]}} create
 * @property {{received: number}} upload
 * @property {{path: string | null, field?: {width: number, height: number, walls?: Point[][]}, measured?: boolean, notes?: string[]}} picture
 * @property {undefined} delete
 * @property {undefined} rename
 * @property {Links} copy
 * @property {Offered} scenario
 * @property {Offered} export
 * @property {{text: string, next: number}} download
 * @property {{encounter: string, party: string[], notes: string[]}} bring
 * @property {{sheets: Saved[]} & Offered} library
 * @property {{saved: string[], replaced: string[], labels: Record<string, string>, notes?: string[]}} save
 * @property {undefined} forget
 * @property {undefined} ping
 * @property {{encounter: string}} party
 * @property {{ruleset: string, sheet: Fields, catalog: Partial<Record<Shelf, Record<string, Fields>>>, left_out: string[]}} actor
 */

/** @typedef {Wire.HostWelcome & Partial<Omit<Wire.Welcome, 'state'>> & {limits: Limits, state?: State}} Welcome */
/** @typedef {Wire.Diff} Diff */
/** @typedef {Wire.Ack} Ack */
/** @typedef {Wire.Mistake} Mistake */
/** @typedef {{rule: string | null, problem: string, mistakes: Mistake[], details?: Details}} Why */
/** @typedef {{at?: Point, instead?: Intent, spurred?: Intent, differing?: string[], edited?: string[]}} Details Where a path fails, the nearest that would not, and entries that clash. */
/** @typedef {Wire.Pinged} Ping */
/** @typedef {Omit<Wire.Error, keyof Why> & Why} Refusal */
/** @typedef {{type: 'simulating', id: string, result: Report}} Simulating */
/** @typedef {Welcome | Diff | Ack | Refusal | Ping | Simulating | Wire.Presence} Message */

export {};
