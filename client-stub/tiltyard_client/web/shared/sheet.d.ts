// Written by tests/sheet_types.py from the rules' Combatant. Do not edit.
export type Sheet = {
  name: string;
  kind: string;
  side: string | null;
  at: [number, number];
  heading: number;
  radius: number;
  rides: string | null;
  rider: string | null;
  conditions: string[];
  in_hand: string | null;
  wound_level: string;
  player?: string | null;
  hidden?: boolean;
  orders?: string;
  traits?: Record<string, number>;
  damage?: Record<string, number>;
  weapons?: string[];
  threat?: Threat | null;
  altitude?: number;
  behind?: string | null;
  autopilot?: boolean;
  feats?: string[];
  specialties?: string[];
  powers?: string[];
  used?: string[];
  dropped?: Dropped[];
  shield?: boolean;
  armor?: string | null;
  acts?: boolean;
  modifiers?: Modifier[];
  art?: string | null;
  morale?: 'timid' | 'steady' | 'fearless';
};
export type Modifier = {
  label: string;
  rolls?: string[];
  dice?: number;
  difficulty?: number;
  bonus?: number;
  speed?: number;
  rounds?: number | null;
  turns?: number | null;
  against?: boolean;
};
export type Dropped = {
  weapon: string;
  at: [number, number];
};
export type Threat = {
  weapon: string;
  radius: number;
  arc: number;
};
