"""What the Nemesis has to say. Every line looks back: none says what lies ahead on the board."""

from enum import Enum, auto


class Occasion(Enum):
    HATCHES = auto()
    LEARNS = auto()
    GROWS = auto()  # It has evolved, with no lesson.
    SEES_FURTHER = auto()
    GREETS = auto()
    REMATCH = auto()
    RESUMES = auto()
    MISSED_YOU = auto()
    TAKES_BOARD = auto()
    LOSES_BOARD = auto()
    TRAPPED_YOU = auto()  # It took a board, and every move of yours would have allowed that.
    WAS_TRAPPED = auto()
    YOU_UNDID = auto()
    WINS = auto()
    LOSES = auto()
    LOSES_FOR_GOOD = auto()
    DRAWS = auto()
    YOU_RESIGNED = auto()


# For each occasion, what it says before it has horns, and what it says after.
LINES: dict[Occasion, tuple[list[str], list[str]]] = {
    Occasion.HATCHES: (["Hello! Are you my first opponent?", "I just hatched. Can we play?"], []),
    Occasion.LEARNS: (
        [
            "I remember that one!",
            "Ohh. So that was bad.",
            "Look what I can do now!",
            "You taught me that.",
        ],
        [
            "I remember that one.",
            "Try that trick again.",
            "Thank you for the lesson.",
            "I have been thinking about that move.",
            "You made me this way.",
            "Teach me something else.",
            "That square still stings.",
            "I am working on it.",
            "I kept the scar.",
        ],
    ),
    Occasion.GROWS: (
        ["Am I bigger? I feel bigger.", "I grew! Did you see?", "New me. Same grudge."],
        [
            "My family sends its regards.",
            "You beat a smaller me.",
            "There is always another of us.",
            "I have outgrown that defeat.",
            "Back, and heavier.",
        ],
    ),
    Occasion.SEES_FURTHER: (
        [],
        [
            "I see what you will do.",
            "So many futures.",
            "The board looks smaller from here.",
            "I have stopped guessing.",
            "Think. I certainly will.",
            "Every path has an end. I look at them.",
            "Deeper. Always deeper.",
            "I dream in moves now.",
            "The fog is lifting.",
            "Your plans make such a noise.",
            "This eye does not sleep.",
        ],
    ),
    Occasion.GREETS: (
        [
            "Is it starting? It's starting!",
            "Nine boards! All for us?",
            "Be gentle. I'm new.",
            "I brought my best squares.",
            "Ready! I think.",
            "I've been practising my scary face.",
        ],
        [
            "Sit down.",
            "There you are.",
            "Shall we?",
            "I have been waiting.",
            "Nine boards. I want three.",
            "Take your time. I have plenty.",
            "Brave of you to come.",
            "Let us see what you have left.",
            "I sharpened everything.",
            "You look well. For now.",
            "My favourite opponent.",
            "I skipped lunch for this.",
        ],
    ),
    Occasion.REMATCH: (
        [
            "Again! Again!",
            "Another one? Yes, please!",
            "One more! Just one!",
            "I like this game.",
            "You're not cross, are you?",
        ],
        [
            "Back for more?",
            "Again? Good.",
            "I could do this all night.",
            "Stubborn. I respect that.",
            "Same monster. New plan?",
            "As often as you like.",
            "You do not give up, do you?",
            "Wipe the board, then.",
            "I was hoping you would ask.",
            "Once more, with feeling.",
        ],
    ),
    Occasion.RESUMES: (
        ["I didn't touch anything!", "Whose turn was it?", "I kept your seat warm."],
        [
            "Where were we?",
            "Nothing has moved. I watched.",
            "We have unfinished business.",
            "Did the break help?",
        ],
    ),
    Occasion.MISSED_YOU: (
        ["You came back! It's been ages.", "I thought you'd forgotten me."],
        [
            "It has been a while. I counted.",
            "I thought you had run away.",
            "All those days in the dark.",
            "You have been away. I have been here.",
        ],
    ),
    Occasion.TAKES_BOARD: (
        [
            "Ooh, a whole board!",
            "Is that one mine? It's mine!",
            "Three in a row! I did it!",
            "Nom.",
            "I meant to do that.",
            "Can I keep it?",
            "Look! Look what I got!",
            "That was tasty.",
            "I'm putting that in my nest.",
            "Did I do it right?",
            "Hee hee.",
            "I'm telling my family.",
        ],
        [
            "Mine.",
            "I'll take that.",
            "Delicious.",
            "For the collection.",
            "You were not using it.",
            "Crunch.",
            "That one looks better in my colour.",
            "Did you want that?",
            "So kind of you.",
            "Finders keepers.",
            "A light snack.",
            "I shall build a lair there.",
            "Do not watch, if it hurts.",
            "Closed for business.",
            "Say goodbye to it.",
            "It came quietly.",
            "I like the view from here.",
            "Under new management.",
            "Still hungry.",
            "That fits nicely.",
            "Consider it rent.",
            "No refunds.",
            "I have just the shelf for it.",
            "Three little marks, all in a row.",
        ],
    ),
    Occasion.LOSES_BOARD: (
        [
            "Hey! I liked that one.",
            "Oh. Is that how it works?",
            "Ow.",
            "Are you allowed to do that?",
            "I was saving that!",
            "Give it back!",
            "I'm not crying.",
            "Oops.",
            "How did you do that?",
            "That's not very friendly.",
            "I wasn't ready!",
            "My board…",
        ],
        [
            "Keep it.",
            "I never liked that board.",
            "A scratch.",
            "Enjoy it.",
            "Noted.",
            "Grr.",
            "I felt that.",
            "Thief.",
            "It was draughty anyway.",
            "I will remember this.",
            "Do not look so pleased.",
            "How rude.",
            "That goes on the list.",
            "Hm. You have teeth too.",
            "I had furniture in there.",
            "Take it, and be ashamed.",
            "My ancestors are watching. Awkward.",
            "We will not speak of this.",
            "You dare?",
            "Something in my eye.",
            "I call that a loan.",
            "Hands off.",
            "Now I am annoyed.",
            "Neatly done. I hate it.",
        ],
    ),
    Occasion.TRAPPED_YOU: (
        ["Was that a trap? I made a trap!", "You had nowhere to go!", "Got you!"],
        [
            "Snap.",
            "Every square led to me.",
            "There was no safe square. I checked.",
            "That is what a trap feels like.",
            "Nowhere to run, was there?",
            "All those doors, and me behind each.",
        ],
    ),
    Occasion.WAS_TRAPPED: (
        ["All my squares were bad!", "That was a trap! No fair!", "I had nowhere to go!"],
        [
            "A trap. For me?",
            "You left me no safe square.",
            "Cornered. How novel.",
            "Traps are my department.",
            "I walked into that. I had to.",
        ],
    ),
    Occasion.YOU_UNDID: (
        [
            "Ooh, we can go backwards?",
            "I won't tell anyone.",
            "That never happened.",
            "Whee! Rewind!",
        ],
        [
            "Practise all you like.",
            "I saw that.",
            "Second thoughts?",
            "Time is kind to you.",
            "I remember it anyway.",
        ],
    ),
    Occasion.WINS: (
        [
            "I won? I won!",
            "Wait until my family hears!",
            "Was that good? It felt good.",
            "Best day of my life. So far.",
            "I'm a real monster!",
        ],
        [
            "As it should be.",
            "Come back when you are ready.",
            "That one was for my ancestors.",
            "I did enjoy that.",
            "Three in a row. Count them.",
            "You made me. Remember that.",
            "Do study it. I insist.",
            "Not today.",
            "I stay just as I am.",
            "A fine meal.",
        ],
    ),
    Occasion.LOSES: (
        [
            "Just wait until I'm bigger.",
            "I'm telling my big sister.",
            "Ow. Show me how you did that.",
            "Next time I bite.",
        ],
        [
            "This is not over.",
            "Well played. I hate it.",
            "Remember this feeling.",
            "You have earned that.",
            "Beaten. By you. Again.",
            "I shall go and lie down.",
            "I demand a bigger body.",
            "My family will hear of this.",
            "Savour it.",
            "I underestimated you.",
            "Curse your little marks.",
            "I bow. Briefly.",
        ],
    ),
    Occasion.LOSES_FOR_GOOD: (
        [],
        ["Take the crown. You earned it.", "So this is how it ends. Thank you."],
    ),
    Occasion.DRAWS: (
        ["Did we both win?", "We ran out of boards!", "A tie! Like twins!"],
        [
            "Nobody eats tonight.",
            "A draw. How unsatisfying.",
            "You survived. That is all.",
            "We are too alike, you and I.",
        ],
    ),
    Occasion.YOU_RESIGNED: (
        ["Wait, where are you going?", "Does that mean I won?"],
        ["Wise.", "Leaving so soon?", "I accept.", "I was not finished with you."],
    ),
}
