//! The names that Moodle and Canvas give to the files and folders of a download.

use std::ffi::OsStr;

/// A name that a course site has put together from a student and a file.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct SiteName<'a> {
    /// The part that is the same for all of one student's files.
    pub(super) student: &'a str,
    /// The name that the student gave the file. It is empty for a folder.
    pub(super) file: String,
}

impl<'a> SiteName<'a> {
    pub(super) fn parse(name: &'a OsStr) -> Option<Self> {
        let name = name.to_str()?;
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `Ann Li_1234_assignsubmission_file_main.cpp`
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (student, rest) = name.split_once("_assignsubmission_")?;
        Some(Self { student, file: rest.split_once('_').unwrap_or_default().1.to_owned() })
    }

    /// `liann_1234_56789_main.cpp`, or `liann_LATE_1234_56789_main-1.cpp` for a late second attempt.
    fn of_canvas(name: &'a str) -> Option<Self> {
        let (_, rest) = name.split_once('_')?;
        let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
        let (user_id, after_student) = rest.split_once('_')?;
        let (file_id, file) = after_student.split_once('_')?;
        let (stem, extension) = file.rsplit_once('.')?;
        let attempt = stem.rsplit_once('-').filter(|(_, number)| is_number(number));
        let stem = attempt.map_or(stem, |(stem, _)| stem);
        (is_number(user_id) && is_number(file_id)).then(|| Self {
            student: &name[..name.len() - after_student.len() - 1],
            file: format!("{stem}.{extension}"),
        })
    }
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
            ("liann_12_345_my_hw.cpp", "liann_12", "my_hw.cpp"),
            ("liann_LATE_12_345_util-2.h", "liann_LATE_12", "util.h"),
        ] {
            assert_eq!(
                SiteName::parse(name.as_ref()),
                Some(SiteName { student, file: file.into() })
            );
        }
        for name in ["2023001_张三_hw3.cpp", "hw_3_ann.cpp", "main.cpp"] {
            assert_eq!(SiteName::parse(name.as_ref()), None);
        }
    }
}
