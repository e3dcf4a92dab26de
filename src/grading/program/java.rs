//! Finds the names that Java's tools need in a source: that of its file, and that of its main class.

use super::language::SourceLanguage;
use super::tokens::words;

/// What a judge calls the class, and so the best guess.
const USUAL_CLASS: &str = "Main";

#[derive(Debug, PartialEq, Eq)]
pub(super) struct JavaNames {
    /// The public class, after which the file must be named.
    pub(super) file_stem: String,
    /// With its package, as `java` takes it.
    pub(super) main_class: Option<String>,
}

impl JavaNames {
    pub(super) fn of(source: &str) -> Self {
        let tokens = words(source, SourceLanguage::Java);
        let package: String = package_of(source).into_iter().flat_map(|name| [name, "."]).collect();
        let (mut public_class, mut mains) = (None, Vec::new());
        // For each open brace, the class that it opens.
        let (mut scopes, mut declared, mut is_public) = (Vec::new(), None, false);
        for index in 0..tokens.len() {
            let is_member_access = index > 0 && tokens[index - 1] == ".";
            match tokens[index..] {
                ["public", ..] => is_public = scopes.is_empty(),
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if !is_member_access
                        && name.starts_with(|it: char| it.is_alphabetic() || it == '_') =>
                {
                    declared = Some(name);
                    public_class = public_class.or(declared.filter(|_| is_public));
                }
                ["{", ..] => scopes.push(declared.take()),
                ["}", ..] => _ = scopes.pop(),
                ["void", "main", "(", ..] => {
                    mains.push(scopes.iter().flatten().copied().collect::<Vec<_>>().join("$"));
                }
                _ => {}
            }
        }
        let file_stem = public_class.unwrap_or(USUAL_CLASS).to_owned();
        // Newer releases take a `main` outside any class, and name the class after the file.
        let main = mains.iter().find(|class| **class == file_stem).or(mains.first());
        let main_class =
            main.map(|class| package + if class.is_empty() { &file_stem } else { class });
        Self { file_stem, main_class }
    }
}

/// The parts of the name in the source's `package` line.
pub(super) fn package_of(source: &str) -> Vec<&str> {
    let name =
        words(source, SourceLanguage::Java).into_iter().skip_while(|word| *word != "package");
    name.skip(1).take_while(|word| *word != ";").filter(|word| *word != ".").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_is_named_after_the_public_class_and_main_is_found_anywhere() {
        for (source, file_stem, main_class) in [
            ("public class Main { public static void main(String[] a) {} }", "Main", Some("Main")),
            ("class T { public class U {} } class Z { void main() {} }", "Main", Some("Z")),
            ("package a . b; public final class 坦 { void main(){} }", "坦", Some("a.b.坦")),
            ("class T { void main() {} } public class A { void main() {} }", "A", Some("A")),
            ("public class A { static class B { void main() {} } }", "A", Some("A$B")),
            ("public class A { Object o = A.class; { } void main() {} }", "A", Some("A")),
            (
                "/* public class X */ // public class Y\nclass A { void main() {} }",
                "Main",
                Some("A"),
            ),
            (r#"class A { char c = '}'; String s = "\"}"; void main() {} }"#, "Main", Some("A")),
            ("public record R(int x) { void main() {} }", "R", Some("R")),
            ("void main() {}", "Main", Some("Main")),
            ("public class A { /* void main(", "A", None),
        ] {
            let (file_stem, main_class) = (file_stem.into(), main_class.map(str::to_owned));
            assert_eq!(JavaNames::of(source), JavaNames { file_stem, main_class }, "{source}");
        }
    }
}
