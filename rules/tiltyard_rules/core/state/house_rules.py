"""The house rules that every ruleset has, as typed values."""

from attrs import frozen


@frozen
class FieldRules:
    """`field.toml` says what each one means."""

    person_radius: float
    mount_radius: float
    mounting_reach: float
    pickup_reach: float
    escape_reach: float


@frozen
class RidingRules:
    """`riding.toml` says what each one means."""

    stretch: float
    gallop_bend: float
    trot_bend: float
    slow_share: float
    heading_length: float
    front_arc: float
    rear_arc: float
    climb_cost: float
    shelter_reach: float
    lamed_share: float
    clearance: float
    ceiling: float
    fall_step: float
    most_fall_dice: int
    stranded_cost: float


@frozen
class SightRules:
    """`sight.toml` says what each one means."""

    dusk_sight: float
    night_sight: float
    idle_arc: float
    plain_sight: float
    notice_difficulty: int
    sleeper_difficulty: int
    step_noise: float
    run_noise: float
    trot_noise: float
    gallop_noise: float
    blow_noise: float
    alarm_range: float


@frozen
class TroopRules:
    """`troops.toml` says what each one means."""

    troop_gap: float
    loose_gap: float
    troop_lunge: float
    nerve_difficulty: int
    strain_difficulty: int
    shaken_penalty: int
    timid_strain: int
    shaken_strain: int
    losses_strain: int
    leader_strain: int
    unready_strain: int
    flank_strain: int
    rear_strain: int
    charger_strain: int
    panic_range: float
    rally_range: float


@frozen
class HeightRules:
    """`heights.toml` says what each one means."""

    uphill_cost: float
    steepest_slope: float
    gallop_slope: float
    charge_drop: float
    high_shot_height: float
    eye_height: float
    saddle_eye_height: float


@frozen
class HorseRules:
    """`horses.toml` says what each one means."""

    spur_length: float
    spur_penalty: int
    blown_share: float
    fear_range: float
    bolt_share: float
    shoo_range: float
    most_led: int
    rein_length: float
    tall_radius: float


@frozen
class TournamentRules:
    """`tournament.toml` says what each one means."""

    helm_attack: int
    helm_seat: int
    brace_attack: int
    brace_seat: int
    brace_helm_seat: int
    hit_score: int
    helm_score: int
    most_extra_passes: int
    lists_length: float
    aim_whim: float
