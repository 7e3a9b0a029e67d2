//! A game that has only the files it is given, and a player who writes down what happens.

use std::fs;

use destructure_engine::assets::{FlagId, NodeId, Pack};
use destructure_engine::story::{Language, Line, Script, Step, Variables};
use destructure_pack::{Build, Compiler, Project, Start};
use tempfile::TempDir;

pub const YARN: &str = include_str!("../samples/story-1.yarn");
pub const TABLE: &str = include_str!("../samples/story-1.csv");

pub struct Game(TempDir);

impl Game {
    pub fn new(yarn: &str) -> Self {
        Self(TempDir::new().unwrap()).with("story/a.yarn", yarn)
    }

    /// With one node, `Start`, whose body begins on line 3.
    pub fn of_body(body: &str) -> Self {
        Self::new(&format!("title: Start\n---\n{body}\n===\n"))
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join("assets").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn without(self, name: &str) -> Self {
        fs::remove_file(self.0.path().join("assets").join(name)).unwrap();
        self
    }

    pub fn build_with(&self, compiler: &Compiler) -> Result<Build, String> {
        let project = Project::parse(
            "format = 1\nassets = \"assets\"\nclasses_from = [\"kit\"]",
            self.0.path(),
        )
        .unwrap();
        compiler.build(&project, &Start::PowerOn).map_err(|error| self.short(error.to_string()))
    }

    pub fn build(&self) -> Result<Build, String> {
        self.build_with(&Compiler::new())
    }

    #[track_caller]
    pub fn pack(&self) -> Pack {
        self.build().unwrap().open().unwrap()
    }

    #[track_caller]
    pub fn warnings(&self) -> Vec<String> {
        self.build().unwrap().warnings.iter().map(|it| self.short(it.to_string())).collect()
    }

    fn short(&self, message: String) -> String {
        let story = self.0.path().join("assets").join("story").join("");
        message.replace(&story.display().to_string(), "")
    }
}

#[derive(Default)]
pub struct Flags(pub Vec<(FlagId, i32)>);

impl Variables for Flags {
    fn get(&self, flag: FlagId) -> Option<i32> {
        self.0.iter().find(|it| it.0 == flag).map(|it| it.1)
    }

    fn set(&mut self, flag: FlagId, value: i32) {
        self.0.retain(|it| it.0 != flag);
        self.0.push((flag, value));
    }
}

#[derive(Default)]
pub struct Player {
    pub flags: Flags,
    pub language: Language,
}

impl Player {
    /// Takes the first option when the choices run out, and gives up after 500 steps.
    pub fn play(&mut self, pack: &Pack, node: &str, choices: &[usize]) -> Vec<String> {
        let Some(mut script) = Script::start(pack, NodeId::named(node)) else { return Vec::new() };
        let (mut choices, language) = (choices.iter().copied(), self.language);
        let read = |line: Line| match line.speaker(pack, language) {
            Some(speaker) => format!("{speaker}| {}", line.text(pack, language)),
            None => line.text(pack, language).to_string(),
        };
        let steps = (0..500).map_while(|_| match script.step(pack, &mut self.flags) {
            Step::Line(line) => Some(read(line)),
            Step::Choice => {
                let options = Vec::from_iter(script.options().map(read));
                script.choose(choices.next().unwrap_or(0));
                Some(format!("-> {}", options.join(" / ")))
            }
            Step::Command(it) => {
                let argument =
                    |at| it.number(at).map(|n| n.to_string()).or(it.word(at).map(Into::into));
                Some(format!("run {}", Vec::from_iter((0..).map_while(argument)).join(",")))
            }
            Step::Wait(ticks) => Some(format!("wait {ticks}")),
            _ => None,
        });
        steps.collect()
    }
}
