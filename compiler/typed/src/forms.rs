//! A type for each table of signatures, with a variant for each row and a field for each slot.

/// What a slot of each [`Type`](cardwright_dsl::signatures::Type) holds, where that has another name.
pub mod slot {
    pub use crate::*;

    pub type Word = ();
    pub type AllDamage = ();
    pub type Agent = Operand;
    pub type Choice = Operand;
    pub type Every = Operand;
    pub type Any = Operand;
    pub type Fitting = Operand;
    pub type Counted = Operand;
    pub type Party = Operand;
    pub type HeldCards = Operand;
    pub type Control = Operand;
    pub type Whose = Operand;
    pub type AbilitiesOf = Operand;
    pub type CopyOf = Operand;
    pub type Tally = Number;
    pub type NextDamage = Number;
    pub type MoreCreaturesThan = Number;
    pub type AtLeastCreatures = Number;
    pub type Bounds = Quantity;
    pub type NumberRange = Quantity;
    pub type Floor = Numeral;
    pub type Damage = Amount;
    pub type ExtraTurns = Amount;
    pub type CounterList = Vec<(cardwright_ir::Name, Amount)>;
    pub type Symbols = cardwright_ir::ManaCost;
    pub type ManaTypes = cardwright_ir::ManaTypes;
    pub type Zone = Place;
    pub type Library = Place;
    pub type NextTime = Time;
    pub type Happening = Vec<crate::Happening>;
    pub type Mark = cardwright_ir::Name;
    pub type Attribute = cardwright_ir::Attribute;
    pub type Tokens = Vec<Token>;
    pub type SizedShape = Shape;
    pub type CardTypes = cardwright_ir::Types;
    pub type SizeChange = Size;
    pub type Gains = Vec<Gain>;
    pub type Keywords = Vec<crate::Keyword>;
    pub type Keyword = KeywordName;
    pub type Blocks = Vec<Member>;
}

macro_rules! field {
    ([]) => { bool };
    (($name:ident $($argument:tt)*)) => { slot::$name };
    ([$name:ident $($argument:tt)*]) => { Option<slot::$name> };
    ({$name:ident $($argument:tt)*}) => { Vec<slot::$name> };
}

macro_rules! types {
    ($(#[$doc:meta])* struct $name:ident { $($field:ident: $at:tt $ty:tt),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Default)]
        pub struct $name { $(pub $field: field!($ty)),* }
    };
    ($(#[$doc:meta])* enum $name:ident in $usual:ident { $(
        $(#[$row_doc:meta])* $variant:ident $($verb:literal)? { $($field:ident: $at:tt $ty:tt),* $(,)? }
        $(+ $fixed:tt)? $(in $inflections:ident)? $(=> $help:literal $example:literal)?;
    )* }) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $name { $($(#[$row_doc])* $(#[doc = $help])? $variant { $($field: field!($ty)),* }),* }
    };
}

cardwright_dsl::signatures!(types);
