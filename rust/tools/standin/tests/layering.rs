//! The plugin's folders depend on each other in one direction, and only one of them knows the Replication Graph.

use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;
use zopt_build::root;

/// Each folder, and the others whose private headers it may include. The files beside them connect them all.
const LAYERS: [(&str, &[&str]); 11] = [
    ("Bridge", &[]),
    ("World", &["Bridge"]),
    ("Horde", &["Bridge", "World"]),
    ("Gameplay", &["Bridge", "World", "Horde"]),
    ("Replication", &["Bridge", "World", "Horde"]),
    ("Stream", &["Bridge", "World", "Horde", "Replication"]),
    ("Diagnostics", &["Bridge", "World", "Horde", "Replication"]),
    ("Crowd", &["Bridge", "World", "Horde", "Replication", "Stream", "Diagnostics"]),
    ("Walk", &["Bridge", "World", "Horde", "Gameplay", "Diagnostics", "Crowd"]),
    ("StreamHost", &["Bridge", "World", "Horde", "Replication", "Stream", "Diagnostics"]),
    ("RepGraph", &["Bridge", "World", "Horde", "Replication", "Stream", "Diagnostics"]),
];

fn private_dir() -> PathBuf {
    root().join("UnrealPlugin/Source/ZombieOptimize/Private")
}

/// Returns each file of a folder, with each header that it includes.
fn includes_of(folder: &str) -> Vec<(PathBuf, String)> {
    let files = WalkDir::new(private_dir().join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let mut includes = Vec::new();
    for file in files.filter(|path| path.is_file()) {
        let text = fs::read_to_string(&file).unwrap();
        let headers = text.lines().filter_map(|line| line.strip_prefix("#include \"")?.strip_suffix('"'));
        includes.extend(headers.map(|header| (file.clone(), header.to_owned())));
    }
    assert!(!includes.is_empty(), "{folder} includes nothing");
    includes
}

#[test]
fn a_folder_includes_only_the_folders_beneath_it() {
    for (folder, beneath) in LAYERS {
        for (file, header) in includes_of(folder).iter().filter(|(_, header)| private_dir().join(header).exists()) {
            let owner = header.split('/').next().unwrap();
            assert!(owner == folder || beneath.contains(&owner), "{} includes {header}", file.display());
        }
    }
}

#[test]
fn one_folder_alone_knows_the_replication_graph() {
    for (folder, _) in LAYERS.into_iter().filter(|(folder, _)| *folder != "RepGraph") {
        for (file, header) in includes_of(folder) {
            assert!(!header.contains("ReplicationGraph"), "{} includes {header}", file.display());
        }
    }
}
