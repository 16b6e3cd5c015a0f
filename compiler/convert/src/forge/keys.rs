//! What is known of Forge's keys, translated or not.

/// Keys that only word a prompt or steer the computer player, besides those that begin with `AI`.
pub const WITHOUT_RULES: &str = "SpellDescription TriggerDescription Description StackDescription ConditionDescription \
    ValidDescription PumpAllDescription CostDesc PrecostDesc PreCostDesc TgtPrompt SacMessage ChangeTypeDesc \
    ValidTgtsDesc SelectPrompt TokenImage IsCurse Secondary Ultimate Name Image Stackable ReplacementResult \
    AlternativeMessage AlternativeDestinationMessage ChoiceTitle ChangeValidDesc DiscardValidDesc \
    ForceRevealToController NoReveal ShuffleNonMandatory SkipReorder";

/// Keys for what any description of an ability must say, or for how the script keeps track of things.
const DESCRIBED: &str = "Abilities ActivationZone Activator AddAbility AddColor AddKWs AddKeyword AddPower AddSVar \
    AddToughness AddTrigger AddType Affected AffectedZone Alone Amount AnyNumber Attacking ChangeNum ChangeType \
    ChangeValid CharacteristicDefining CharmNum CheckSVar Choices Chooser ClearRemembered ColorOrType Colors \
    CombatDamage Condition ConditionCheckSVar ConditionCompare ConditionDefined ConditionLifeAmount ConditionManaSpent \
    ConditionPresent ConditionSVarCompare Cost CounterNum CounterType DamageSource Defined DelayedTrigger Destination \
    DestinationAlternative DestinationZone DestinationZone2 DigNum DiscardValid Duration ETB EffectZone Event Execute \
    Flashback ForgetOtherRemembered ForgetOtherTargets GainControl Gains Hellbent Hidden Imprint IsPresent KW \
    KeepCardTypes KeepSupertypes Keywords Layer LibraryPosition LibraryPosition2 LibraryPositionAlternative LifeAmount \
    LifeTotal Look LoseControl LoseSubAbility Mandatory MayShuffle Metalcraft MinCharmNum Mode NewController \
    NextUpkeep Ninjutsu NoMove Num NumAtt NumCards NumCopies NumDef NumDmg NumTurns OpponentTurn Optional Origin \
    OriginAlternative OriginChoice OtherwiseSubAbility OverwriteColors OverwriteTypes Permanent Phase Planeswalker \
    Power PresentCompare PresentPlayer PresentZone Prevent Produced ReflectProperty RememberChanged RememberDestroyed \
    RememberObjects RememberSacrificed RememberTargets RememberTokens ReplaceWith Reveal SVarCompare SVars SacValid \
    ScryNum SetColor SetPower SetToughness Shuffle Static StaticAbilities SubAbility Tapped TargetMax TargetMin \
    TargetType TargetValidTargeting TargetsValid Tgt TgtZone Threshold TokenAbilities TokenAmount TokenAttacking \
    TokenColors TokenController TokenKeywords TokenName TokenOwner TokenPower TokenSVars TokenScript TokenTapped \
    TokenToughness TokenTriggers TokenTypes Toughness TriggerZones Triggers Type Types UnlessPayer UnlessType Untap \
    UntapType UntapUpTo UntilEndOfCombat Valid ValidActivatingPlayer ValidAttacker ValidBlocked ValidBlocker ValidCard \
    ValidCards ValidControllingPlayer ValidCreature ValidEquipment ValidPlayer ValidPlayers ValidSA ValidSource \
    ValidTarget ValidTgts WinSubAbility Won sVars staticAbilities \
    Adapt AddHiddenKeyword AdjustLandPlays AttachedTo Bolster CanBlockAmount CanBlockAny DamageMap DefinedPlayer \
    Delirium Monstrosity NextTurn NoResolvingCheck Object RaiseMaxHandSize RememberMilled RemoveAllAbilities \
    RemoveCardTypes RemoveCreatureTypes RemoveKeyword RemoveLandTypes SetMaxHandSize Transformed UnlessSwitched";

/// For an effect, or a key that descriptions can leave out, words of which a full description has at least one.
pub const CUES: &[(&str, &[&str])] = &[
    ("DealDamage", &["damage"]),
    ("DamageAll", &["damage"]),
    ("Draw", &["draw"]),
    ("Destroy", &["destroy"]),
    ("DestroyAll", &["destroy"]),
    ("GainLife", &["life"]),
    ("LoseLife", &["life"]),
    ("Token", &["token"]),
    ("PutCounter", &["counter"]),
    ("RemoveCounter", &["counter"]),
    ("Discard", &["discard"]),
    ("Sacrifice", &["sacrifice"]),
    ("Regenerate", &["regenerate"]),
    ("Counter", &["counter"]),
    ("Tap", &["tap"]),
    ("Untap", &["untap"]),
    ("Mana", &["add"]),
    ("Scry", &["scry"]),
    ("Mill", &["mill", "top"]),
    ("Clash", &["clash"]),
    ("ChangeZone", &["return", "put", "exile", "search", "shuffle", "remove", "ninjutsu"]),
    (
        "Pump",
        &["get", "gain", "ha", "can", "doesn't", "prevent", "is ", "able", "switch", "lose", "instead", "end step"],
    ),
    ("SorcerySpeed", &["sorcery"]),
    ("ActivationLimit", &["only", "no more"]),
    ("ActivationPhases", &["only"]),
    ("PlayerTurn", &["your "]),
    ("Activation", &["only"]),
    ("AnyPlayer", &["player may"]),
    ("UnlessCost", &["unless", "pay"]),
    ("OptionalDecider", &["may", "unless", "up to"]),
    ("NoRegen", &["regenerated"]),
    ("PreventionEffect", &["prevent"]),
    ("IsCombat", &["combat"]),
    ("MayPlay", &["play", "cast"]),
    ("RestRandomOrder", &["random"]),
    ("Deplete", &["sacrifice"]),
    ("Bonus", &["instead"]),
    ("ActivationNumberSacrifice", &["sacrifice"]),
    ("NoPrevention", &["be prevented"]),
    ("InvalidTypes", &["other than"]),
    ("AtEOT", &["end step", "end of turn"]),
    ("BonusProduced", &["instead"]),
    ("ConditionLifeTotal", &["life"]),
    ("TopCardOfLibraryIs", &["top card"]),
    ("ActivationCardsInHand", &["only"]),
];

pub fn has_no_rules(key: &str) -> bool {
    key.starts_with("AI") || key.starts_with("TgtPromp") || WITHOUT_RULES.split_whitespace().any(|known| known == key)
}

/// Whether there is a way to tell that a description accounts for the key.
pub fn is_known(key: &str) -> bool {
    has_no_rules(key) || DESCRIBED.split_whitespace().any(|known| known == key) || CUES.iter().any(|cue| cue.0 == key)
}
