use crate::support::Game;

#[track_caller]
fn assert_refused(game: &Game, start: &str) {
    let message = game.build().map(|_| ()).unwrap_err();
    assert!(message.starts_with(start) && message.contains("help: "), "{message}");
}

#[test]
fn a_mistake_in_a_body_names_its_line() {
    let nested = format!("{{{}1{}}}", "(".repeat(999), ")".repeat(999));
    for (body, line, problem) in [
        ("<<set $a to \"Pip\">>", 3, "strings are not supported"),
        ("<<set $a to 1.5>>", 3, "`1.5` is not a whole number"),
        ("<<set $a to 3000000000>>", 3, "`3000000000` is not a whole number"),
        ("<<set a to 1>>", 3, "a variable is missing"),
        ("<<set $a 1>>", 3, "`$a` is given no value"),
        ("<<declare $a = $b + 1>>", 3, "variables that follow others"),
        ("<<declare $a = 1>>\n<<declare $a = 2>>", 4, "`$a` is also declared on line 3 of a.yarn"),
        ("<<set $Key to 1>>\n<<set $key to 1>>", 4, "the flag `key` is too like `Key`"),
        ("\n<<if $a = 1>>", 4, "`=` does not compare"),
        ("<<if dice(6) > 1>>", 3, "the function `dice` is not supported"),
        ("<<if visited(\"Strat\")>>\n<<endif>>", 3, "there is no node called `Strat`"),
        ("<<if true>>\nhi", 3, "this has no `<<endif>>`"),
        ("<<once>>\n<<endif>>", 3, "this has no `<<endonce>>`"),
        ("-> a\n  <<if true>>\n-> b\n  <<endif>>", 4, "this has no `<<endif>>`"),
        ("hi\n<<endif>>", 4, "nothing is open"),
        ("<<if true>>\n<<else>>\n<<else>>", 5, "this follows an `<<else>>`"),
        ("<<else if true>>", 3, "`else if` is one word"),
        ("<<jmup Start>>", 3, "`jmup` is not `jump`"),
        ("<<jump start>>", 3, "there is no node called `start`\n  help: did you mean `Start`?"),
        ("<<jump {$a}>>", 3, "`jump` needs a node's title"),
        ("<<set $a += 1>>\n<<jump Start>>", 4, "the story comes back to `Start` for ever"),
        ("<<detour Start>>", 3, "detours are not supported"),
        ("=> hi", 3, "line groups are not supported"),
        ("[[Go|Start]]", 3, "`[[..]]` is Yarn 1"),
        ("[wave]hi[/wave]", 3, "the markup `[wave]` is not supported"),
        ("We are #1", 3, "`#1` is not a tag"),
        ("a #line:x\nb #line:x", 4, "`line:x` is also on line 3"),
        ("{$who}: hi", 3, "a speaker's name cannot"),
        ("hi {$a", 3, "a `{` is not closed"),
        ("{1}{2}{3}{4}{5}", 3, "a line has up to 4 values"),
        ("hi <<stop>>", 3, "only `<<if>>` or `<<once>>`"),
        ("<<stop>> hi", 3, "`hi` follows a command"),
        ("<<wait soon>>", 3, "`wait` needs"),
        ("<<fade 0.5>>", 3, "`0.5` is not a whole number"),
        ("<<go 1 2 3 4 5 6 7 8 9>>", 3, "the arguments take 45 bytes"),
        (&"a".repeat(513), 3, "the line may take 513 bytes"),
        (&"-> a\n".repeat(13), 15, "a choice has up to 12"),
        (&"<<if true>>\n".repeat(9999), 35, "33 levels of nesting"),
        (&nested, 3, "33 levels of nesting"),
        (&"<<set $a += 1>>\n".repeat(4000), 1, "84001 bytes of code in a node"),
    ] {
        assert_refused(&Game::of_body(body), &format!("a.yarn: line {line}: {problem}"));
    }
}

#[test]
fn a_mistake_round_a_node_names_its_line() {
    for (yarn, start) in [
        ("Elder: hi", "a.yarn: line 1: the node has no `---`"),
        ("hello", "a.yarn: line 1: a header or `---` is expected"),
        ("tags: a\n---\n===", "a.yarn: line 2: the node has no title"),
        ("title: Two words\n---\n===", "a.yarn: line 1: `Two words` cannot be a title"),
        ("title: A\nwhen: once\n---\n===", "a.yarn: line 2: node groups"),
        ("title: A\n---\nhi\ntitle: B\n---\n===", "a.yarn: line 1: the node has no `===`"),
        (&"\n".repeat(200_001), "a.yarn: 200001 lines"),
    ] {
        assert_refused(&Game::new(yarn), start);
    }
    let twice = Game::of_body("hi").with("story/b.yarn", "\ntitle: Start\n---\n===");
    assert_refused(&twice, "b.yarn: line 2: `Start` is also on line 1 of a.yarn");
}

#[test]
fn a_mistake_in_a_table_names_its_line() {
    for (table, start) in [
        (
            "English,Latin\n\n\nHi {$a},Ave",
            "line 4, column `Latin`: `Ave` does not have the same `{..}`",
        ),
        (
            "English,Latin\nHi {$a},Ave {$a} {$b}",
            "line 2, column `Latin`: `Ave {$a} {$b}` does not have",
        ),
        ("English,Latin\nLives {},Vitae", "line 2, column `Latin`: `Vitae` does not have"),
        ("English,Latin\nYes,\"Ita\nNo,Non", "line 2: a quote is never closed"),
        ("English,Latin\n\"a\nb\",c\nYes,Ita, vero", "line 4: `vero` is in a column with no name"),
        ("English,Latin\nYes,Ita\nYes,Sic", "line 3: `Yes` has another translation on line 2"),
        ("English,Latin\n,Ita", "line 2: `Ita` translates nothing"),
        ("English,Latin,Latin", "line 1: two columns are `Latin`"),
        ("id,English,Latin", "line 1: the first column is not named after a language"),
        ("My table,\nEnglish,Latin", "line 2: `Latin` is in a column with no name"),
    ] {
        let game = Game::of_body("Hi {$a}").with("story/a.csv", table);
        assert_refused(&game, &format!("a.csv: {start}"));
    }
}

#[test]
fn what_is_probably_a_slip_is_a_warning() {
    for (body, start) in [
        (
            "<<set $coins to 1>>\n{$cions}",
            "line 4: `$cions` is read, but the story never sets or declares it\n  help: did you mean `$coins`?",
        ),
        ("-> a\n\n-> b", "line 5: the blank line above makes this another choice"),
        ("<<sound bell>>\n<<sound bell>>", "line 3: there is no sound called `bell`"),
        ("[icon star]", "line 3: there is no sprite called `star`"),
    ] {
        let warnings = Game::of_body(body).warnings();
        assert!(
            matches!(&warnings[..], [it] if it.starts_with(&format!("a.yarn: {start}"))),
            "{warnings:?}"
        );
    }
}
