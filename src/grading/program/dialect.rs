//! The ways in which judges compile one language: their standards, and their headers.

use super::language::SourceLanguage;
use super::messages::CompilerMessage;
use super::source::Source;
use super::tokens::words;

pub(super) struct Dialect {
    pub(super) name: &'static str,
    pub(super) flags: &'static [&'static str],
}

/// The headers that older C++ compilers included through `<iostream>`, with their common names.
const IMPLIED_HEADERS: [(&str, &str); 9] = [
    (
        "cstdio",
        "printf scanf puts gets fgets getchar putchar sprintf sscanf freopen stdin stdout stderr EOF fprintf fscanf fputs fflush snprintf getc putc ungetc feof",
    ),
    (
        "cstring",
        "strcmp strncmp strlen strcpy strncpy strcat strchr strstr strtok memset memcpy memcmp memmove strrchr strncat strcspn strspn",
    ),
    ("cstdlib", "atoi atof exit malloc calloc free qsort system abs realloc rand srand strtol"),
    ("cctype", "isalpha isupper islower isdigit isspace toupper tolower isalnum ispunct"),
    ("climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"),
    ("cmath", "fabs sqrt pow floor ceil round sin cos"),
    (
        "algorithm",
        "sort find count reverse remove_if fill unique min max swap transform max_element min_element lower_bound upper_bound stable_sort remove replace",
    ),
    ("string", "string getline"),
    ("cstdint", "int32_t int64_t uint8_t uint32_t uint64_t"),
];

/// The first is the usual one. Of the others, the earliest that accepts a source is used.
pub(super) fn dialects(language: SourceLanguage) -> &'static [Dialect] {
    match language {
        SourceLanguage::C => &[
            Dialect { name: "C17", flags: &[] },
            Dialect { name: "C99", flags: &["-std=gnu99", "-fpermissive"] },
            Dialect { name: "C23", flags: &["-std=gnu2x"] },
        ],
        SourceLanguage::Cpp => &[
            Dialect { name: "C++17", flags: &["-std=gnu++17"] },
            Dialect { name: "C++14", flags: &["-std=gnu++14"] },
            Dialect { name: "C++11", flags: &["-std=gnu++11"] },
            Dialect { name: "C++98", flags: &["-std=gnu++98"] },
            Dialect { name: "C++20", flags: &["-std=gnu++2a"] },
            Dialect { name: "C++23", flags: &["-std=gnu++2b"] },
        ],
        SourceLanguage::Rust => &[
            Dialect { name: "Rust 2021", flags: &["--edition=2021"] },
            Dialect { name: "Rust 2024", flags: &["--edition=2024"] },
        ],
        SourceLanguage::Python | SourceLanguage::Java => &[Dialect { name: "", flags: &[] }],
    }
}

/// The implied headers that the source lacks, and whose names the errors call unknown.
pub(super) fn forgotten_headers(source: &Source, errors: &[CompilerMessage]) -> Vec<&'static str> {
    let is_unknown = |error: &CompilerMessage| {
        error.says(&[
            "not declared",
            "undeclared",
            "not name a type",
            "not a member",
            "no member",
            "unknown type",
        ])
    };
    let is_missed = |name: &str| {
        errors.iter().any(|error| is_unknown(error) && error.says(&[&format!("'{name}'")]))
    };
    let words = words(&source.main().text, source.language);
    let is_included = |header: &str| {
        let spellings = [["<", header, ">"], ["<", &header[1..], "."], ["<", "bits", "/"]];
        words.windows(3).any(|three| spellings.iter().any(|spelling| three == spelling))
    };
    let headers = IMPLIED_HEADERS.into_iter().filter(|(header, names)| {
        source.language == SourceLanguage::Cpp
            && names.split(' ').any(is_missed)
            && !is_included(header)
    });
    headers.map(|(header, _)| header).collect()
}
