use destructure_engine::prelude::*;
use destructure_engine::state::{ReadError, Sink};
use destructure_engine::ui::TextBuffer;
use destructure_format::to_bytes;
use proptest::prelude::{any, prop_assert_eq, proptest};
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Clone, Debug, PartialEq)]
struct ByHand(u8);

impl State for ByHand {
    fn write(&self, out: &mut impl Sink) {
        out.put(&[7, self.0]);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        input.read().map(|[_, value]: [u8; 2]| Self(value))
    }
}

mod old {
    use super::*;

    #[derive(Clone, Debug, PartialEq, State)]
    pub enum Mood {
        Calm,
        Angry { ticks: u8 },
        Gone,
    }

    #[derive(Clone, Debug, PartialEq, State)]
    pub struct Bat {
        pub mood: Mood,
        pub home: Option<Vec2>,
    }

    #[derive(Clone, Debug, PartialEq, State)]
    pub struct Cave {
        pub coins: u16,
        pub lives: u16,
        pub r#type: i32,
        pub bats: List<Bat, 4>,
        pub name: TextBuffer<8>,
        pub secret: ByHand,
        #[state(skip)]
        pub cache: usize,
    }

    pub fn cave() -> Cave {
        let mut bats = List::new();
        bats.push(Bat { mood: Mood::Angry { ticks: 9 }, home: Some(Vec2::px(3, 4)) }).unwrap();
        bats.push(Bat { mood: Mood::Gone, home: None }).unwrap();
        let (name, secret) = (TextBuffer::new("Zoë"), ByHand(5));
        Cave { coins: 300, lives: 2, r#type: -4, bats, name, secret, cache: 0 }
    }
}

/// The same game after an evening's work.
mod new {
    use super::*;

    #[derive(Clone, Debug, PartialEq, State)]
    pub enum Mood {
        Asleep,
        Angry { at: u8, ticks: u16 },
        Calm,
    }

    #[derive(Clone, Debug, PartialEq, State)]
    pub struct Bat {
        pub speed: Fix,
        pub mood: Mood,
    }

    #[derive(Clone, Debug, PartialEq, State)]
    pub struct Cavern {
        pub secret: ByHand,
        pub keys: u8,
        pub lives: u16,
        pub coins: u8,
        pub r#type: Fix,
        pub bats: List<Bat, 4>,
    }

    pub fn cavern(secret: u8, lives: u16, r#type: Fix, all: &[Bat]) -> Cavern {
        let mut bats = List::new();
        all.iter().for_each(|bat| bats.push(bat.clone()).unwrap());
        Cavern { secret: ByHand(secret), keys: 6, lives, coins: 10, r#type, bats }
    }
}

fn listed(a: &Value, b: &Value) -> Vec<String> {
    let line = |Difference { path, values }| {
        let [a, b] = values.map(|it| it.map_or("-".into(), |it| it.0));
        format!("{path}: {a} {b}")
    };
    a.differences(b).into_iter().map(line).collect()
}

#[test]
fn a_tree_gives_back_its_value_also_after_the_wire() {
    let tree: Value = Reader::new(&to_bytes(&Value::of(&old::cave()))).read().unwrap();
    assert_eq!(tree.rebuild(None), Ok(old::cave()));
}

#[test]
fn fields_are_carried_by_name_and_what_is_not_is_listed() {
    use new::{Bat, Mood, cavern};
    let power_on = cavern(0, 3, px(0), &[Bat { speed: px(2), mood: Mood::Calm }]);
    let before = Value::of(&old::cave());
    let after: new::Cavern = before.rebuild(Some(&Value::of(&power_on))).unwrap();
    let bats = [Mood::Angry { at: 0, ticks: 9 }, Mood::Calm].map(|mood| Bat { speed: px(2), mood });
    assert_eq!(after, cavern(5, 2, px(-4), &bats));
    assert_eq!(
        listed(&before, &Value::of(&after)),
        [
            "coins: 300 10",
            "bats[0].mood.at: - 0",
            "bats[0].home: Some((3, 4)) -",
            "bats[0].speed: - 2",
            "bats[1].mood: Gone Calm",
            "bats[1].home: None -",
            "bats[1].speed: - 2",
            "name: \"Zoë\" -",
            "keys: - 6",
        ]
    );
}

#[test]
fn a_new_field_that_is_written_by_hand_needs_a_default() {
    assert_eq!(Value::of(&()).rebuild::<(u8, ByHand)>(None), Err(ReadError::Invalid));
    let defaults = Value::of(&(1_u8, ByHand(2)));
    assert_eq!(Value::of(&()).rebuild(Some(&defaults)), Ok((1_u8, ByHand(2))));
}

#[test]
fn one_part_is_found_alone_and_can_be_changed() {
    let (cave, mut tree) = (old::cave(), Value::of(&old::cave()));
    let home = [Step::field("bats"), Step::Item(0), Step::field("home"), Step::Inner];
    let path = Path::from_iter(home).join(Step::field("y"));
    assert_eq!(path.to_string(), "bats[0].home.y");
    assert_eq!(Value::at(&cave, path.steps()), Some(Value::of(&px(4))));
    assert_eq!(Value::at(&cave, &[Step::field("bats"), Step::Item(2)]), None);

    *tree.get_mut(&path).unwrap() = Value::of(&ratio(1, 2));
    let changed: old::Cave = tree.rebuild(None).unwrap();
    assert_eq!(changed.bats[0].home, Some(Vec2::new(px(3), ratio(1, 2))));
}

#[test]
fn the_first_difference_is_named_with_both_values() {
    let mut other = old::cave();
    other.bats.pop();
    other.secret = ByHand(255);
    let [a, b] = [old::cave(), other].map(|it| Value::of(&it));
    assert_eq!(listed(&a, &b), ["bats[1]: (Gone, None) -", "secret[1]: 0x05 0xff"]);
    assert_eq!(
        explain(&a.differences(&b), ["here", "there"]).unwrap(),
        "`bats[1]` is (Gone, None) here, and missing there; 1 more field differs"
    );
}

#[test]
fn a_typed_number_is_held_to_its_type() {
    use destructure_engine::platform::named::NumberType::*;
    let cases = [(U8, 300.0), (I8, -300.0), (U64, 1e30), (Fix, 0.26), (Fix, -1e9), (U16, f64::NAN)];
    assert_eq!(
        cases.map(|(kind, number)| Value::nearest(kind, number).to_string()),
        ["255", "-128", "18446744073709551615", "0.26", "-524288", "0"]
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(20), ..Config::default() })]

    #[test]
    fn every_number_comes_back_and_changes_type_only_if_it_fits(bits in any::<i64>(), shift in 0..64) {
        let bits = bits >> shift;
        let all = ((bits, bits as u64, bits as i8), (bits as u32, Fix::from_bits(bits as i32)));
        prop_assert_eq!(Value::of(&all).rebuild(None), Ok(all));
        let narrowed = Value::of(&bits).rebuild(Some(&Value::of(&77_u16)));
        prop_assert_eq!(narrowed, Ok(u16::try_from(bits).unwrap_or(77)));
    }
}
