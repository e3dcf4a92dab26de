//! The names that Moodle and Canvas give to the files and folders of a download.

use std::ffi::OsStr;

/// With a shorter number, a name such as `hw_3_2027001_ann.c` is the student's own.
const SHORTEST_CANVAS_ID: usize = 3;

/// A name that a course site has put together from a student and a file.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SiteName<'a> {
    /// The part that is the same for all of one student's files.
    pub(super) student: &'a str,
    /// The name that the student gave the file. It is empty for a folder.
    pub(super) file: &'a str,
}

impl<'a> SiteName<'a> {
    pub(super) fn parse(name: &'a OsStr) -> Option<Self> {
        let name = name.to_str()?;
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `Ann Li_1234_assignsubmission_file_main.cpp`
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (student, rest) = name.split_once("_assignsubmission_")?;
        Some(Self { student, file: rest.split_once('_').unwrap_or_default().1 })
    }

    /// `liann_1234_56789_main.cpp`, or `liann_LATE_1234_56789_main-1.cpp` for a late second attempt.
    fn of_canvas(name: &'a str) -> Option<Self> {
        let (_, rest) = name.split_once('_')?;
        let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
        let (user_id, after_student) = rest.split_once('_')?;
        let (file_id, file) = after_student.split_once('_')?;
        let is_id = |text: &str| is_number(text) && text.len() >= SHORTEST_CANVAS_ID;
        let student = &name[..name.len() - after_student.len() - 1];
        (is_id(user_id) && is_id(file_id) && file.contains('.')).then_some(Self { student, file })
    }

    /// The file's name without the number that Canvas adds for a second attempt, if it has one.
    pub(super) fn without_attempt(&self) -> Option<String> {
        let (stem, extension) = self.file.rsplit_once('.')?;
        let (stem, attempt) = stem.rsplit_once('-')?;
        is_number(attempt).then(|| format!("{stem}.{extension}"))
    }
}

/// Whether it is what a student has typed or linked on the site, as a comment or in place of a file.
pub(super) fn is_typed_text(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.contains("_assignsubmission_onlinetext")
        || name.ends_with("_text.html")
        || name.ends_with("_link.html")
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_into_the_student_and_the_file() {
        for (name, student, file) in [
            ("张 三_12_assignsubmission_file_my_hw.cpp", "张 三_12", "my_hw.cpp"),
            ("张 三_12_assignsubmission_onlinetext", "张 三_12", ""),
            ("liann_123_345_my_hw.cpp", "liann_123", "my_hw.cpp"),
            ("liann_LATE_123_345_util-2.h", "liann_LATE_123", "util-2.h"),
        ] {
            assert_eq!(SiteName::parse(name.as_ref()), Some(SiteName { student, file }));
        }
        for name in ["2023001_张三_hw3.cpp", "hw_3_2023001_ann.c", "main.cpp"] {
            assert_eq!(SiteName::parse(name.as_ref()), None);
        }
    }
}
