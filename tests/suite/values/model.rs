//! Random changes to nested values give what a model that copies everything gives.

use std::fmt::{self, Display, Write};

use proptest::prelude::*;
use proptest::sample::Index;

use super::in_each_place;
use crate::script::printed;
use crate::support::seeded;

const VARIABLES: [&str; 3] = ["$a", "$b", "$c"];
/// A value that prints longer than this is not copied, so that none grows without bound.
const LONGEST_COPY: usize = 200;

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Integer(i64),
    Word(String),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

/// As a script writes it, which is also how it prints.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let items: Vec<_> = match self {
            Self::Integer(number) => return write!(f, "{number}"),
            Self::Word(word) => return f.write_str(word),
            Self::Map(entries) if entries.is_empty() => return f.write_str("[:]"),
            Self::Map(entries) => entries.iter().map(|(k, v)| format!("{k}: {v}")).collect(),
            Self::List(items) => items.iter().map(Self::to_string).collect(),
        };
        write!(f, "[{}]", items.join(", "))
    }
}

fn insert(entries: &mut Vec<(Value, Value)>, key: Value, value: Value) {
    match entries.iter_mut().find(|entry| entry.0 == key) {
        Some(entry) => entry.1 = value,
        None => entries.push((key, value)),
    }
}

/// A variable, and the way down from it as far as there are items.
#[derive(Clone, Debug)]
struct Place(usize, Vec<Index>);

impl Place {
    /// The place as a script writes it, and its value.
    fn find<'v>(&self, variables: &'v mut [Value]) -> (String, &'v mut Value) {
        let (mut written, mut value) = (VARIABLES[self.0].to_owned(), &mut variables[self.0]);
        for index in &self.1 {
            let (key, item) = match value {
                Value::List(items) if !items.is_empty() => {
                    let at = index.index(items.len());
                    let Value::List(items) = value else { unreachable!() };
                    (at.to_string(), &mut items[at])
                }
                Value::Map(entries) if !entries.is_empty() => {
                    let Value::Map(entries) = value else { unreachable!() };
                    let (key, item) = index.get_mut(entries);
                    (key.to_string(), item)
                }
                _ => break,
            };
            write!(written, "[{key}]").unwrap();
            value = item;
        }
        (written, value)
    }
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Assign,
    /// Appends an item, or sets a key.
    Add,
    AddThroughCall,
    /// `+=` if the types allow it.
    Join,
    Remove,
    Shorten,
}

#[derive(Clone, Debug)]
struct Change {
    action: Action,
    target: Place,
    /// Where the new value is copied from. Without one it is the literal.
    source: Option<Place>,
    literal: Value,
    key: Value,
    index: Index,
}

impl Change {
    /// Makes the change in the model, and gives the statement for it.
    fn apply(self, variables: &mut [Value]) -> String {
        let Self { action, target, source, literal, key, index } = self;
        let copy = source.map(|place| place.find(variables)).map(|(from, it)| (from, it.clone()));
        let (from, new) = copy
            .filter(|(_, value)| value.to_string().len() <= LONGEST_COPY)
            .unwrap_or_else(|| (literal.to_string(), literal));
        let (to, old) = target.find(variables);
        match (action, old, new) {
            (Action::Add, Value::List(items), new) => {
                items.push(new);
                format!("{to} += [{from}]")
            }
            (Action::AddThroughCall, Value::List(items), new) => {
                items.push(new);
                format!("{to} = push({to}, {from})")
            }
            (Action::Add, Value::Map(entries), new) => {
                insert(entries, key.clone(), new);
                format!("{to}[{key}] = {from}")
            }
            (Action::AddThroughCall, Value::Map(entries), new) => {
                insert(entries, key.clone(), new);
                format!("{to} = put({to}, {key}, {from})")
            }
            (Action::Join, Value::List(items), Value::List(more)) => {
                items.extend(more);
                format!("{to} = {to} + {from}")
            }
            (Action::Join, Value::Map(entries), Value::Map(more)) => {
                for (key, value) in more {
                    insert(entries, key, value);
                }
                format!("{to} += {from}")
            }
            (Action::Join, Value::Word(word), _) => {
                word.push('é');
                format!("{to} = \"{{{to}}}é\"")
            }
            (Action::Join, Value::Integer(number), _) => {
                *number += 1;
                format!("{to} += 1")
            }
            (Action::Remove, Value::List(items), _) if !items.is_empty() => {
                let at = index.index(items.len());
                items.remove(at);
                format!("{to} = remove({to}, {at})")
            }
            (Action::Remove | Action::Shorten, Value::Map(entries), _) if !entries.is_empty() => {
                let (key, _) = entries.remove(index.index(entries.len()));
                format!("{to} = remove({to}, {key})")
            }
            (Action::Shorten, Value::List(items), _) => {
                items.pop();
                format!("{to} = {to}[0 TO -2]")
            }
            (_, old, new) => {
                *old = new;
                format!("{to} = {from}")
            }
        }
    }
}

fn scalar() -> impl Strategy<Value = Value> {
    prop_oneof![(0..9i64).prop_map(Value::Integer), "(abcdefg)?[x-z]{1,2}".prop_map(Value::Word)]
}

fn key() -> impl Strategy<Value = Value> {
    prop_oneof![3 => scalar(), 1 => prop::collection::vec(scalar(), 0..2).prop_map(Value::List)]
}

fn container(item: impl Strategy<Value = Value> + Clone) -> impl Strategy<Value = Value> {
    let map = prop::collection::vec((key(), item.clone()), 0..12).prop_map(|pairs| {
        let mut entries = Vec::new();
        for (key, value) in pairs {
            insert(&mut entries, key, value);
        }
        Value::Map(entries)
    });
    prop_oneof![prop::collection::vec(item, 0..4).prop_map(Value::List), map]
}

fn value() -> BoxedStrategy<Value> {
    prop_oneof![scalar(), container(scalar().boxed())].boxed()
}

fn change() -> impl Strategy<Value = Change> {
    use Action::{Add, AddThroughCall, Assign, Join, Remove, Shorten};
    let action = prop::sample::select(&[Assign, Add, Add, AddThroughCall, Join, Remove, Shorten]);
    let place = || {
        (0..VARIABLES.len(), prop::collection::vec(any::<Index>(), 0..3))
            .prop_map(|(variable, way)| Place(variable, way))
    };
    (action, place(), prop::option::weighted(0.7, place()), value(), key(), any::<Index>())
        .prop_map(|(action, target, source, literal, key, index)| Change {
            action,
            target,
            source,
            literal,
            key,
            index,
        })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn changes_agree_with_the_model(
        mut variables in prop::collection::vec(container(value()), VARIABLES.len()),
        changes in prop::collection::vec(change(), 1..40),
    ) {
        let literals: Vec<_> = variables.iter().map(Value::to_string).collect();
        let (mut statements, mut expected) = (String::new(), String::new());
        for change in changes {
            writeln!(statements, "{}\nPRINT [$a, $b, $c]", change.apply(&mut variables)).unwrap();
            writeln!(expected, "{}", Value::List(variables.clone())).unwrap();
        }
        write!(statements, "EXPECT [$a, $b, $c] == {}", Value::List(variables)).unwrap();
        let declared: Vec<_> = VARIABLES.into_iter().zip(literals.iter().map(String::as_str)).collect();
        for script in in_each_place(&declared, &statements) {
            let functions = "DEF push($l, $x) { RETURN $l + [$x] }\nDEF put($m, $k, $x) {\n$m[$k] = $x\nRETURN $m\n}\n";
            prop_assert_eq!(&printed(format!("{functions}{script}")), &expected, "{}", script);
        }
    }
}
