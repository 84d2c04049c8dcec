"""The film's script: twelve scenes, each of a few beats. A beat is a caption and its pictures."""

from collections.abc import Callable
from typing import NamedTuple

from learnloop.describe.words import N_
from learnloop.labs.tour import guessing, learning, using
from learnloop.labs.tour.sketch import Sketch
from learnloop.labs.tour.story import FIRST_DRAWS, Story


class Beat(NamedTuple):
    caption: str  # its {placeholders} are the story's numbers
    draw: Callable[[Sketch, Story, int], None]
    shots: int = 1


class Scene(NamedTuple):
    title: str
    lesson: str
    topic: str  # the words of the link to its lesson
    picture: str  # what is on the screen, for those who do not see it
    beats: list[Beat]


SCENES = [
    Scene(
        N_("A model is only numbers"),
        "dials",
        N_("Lesson: weights"),
        N_("Blue and orange dots in a grid, one for each weight. A larger weight is a larger dot."),
        [
            Beat(
                N_(
                    "This is a whole language model: {weights} numbers that can finish a "
                    "sentence. It was trained on a made-up diary."
                ),
                guessing.poster,
                2,
            ),
            Beat(
                N_(
                    "Each dot is one number, called a weight. Orange is above zero, and blue is "
                    "below. The weights are all that it learned."
                ),
                guessing.close_up,
            ),
            Beat(
                N_(
                    "GPT-3, a big model from 2020, is only numbers too. It just has far more: "
                    "{billions} billion."
                ),
                guessing.among_many,
            ),
        ],
    ),
    Scene(
        N_("Text becomes tokens"),
        "tokens",
        N_("Lesson: tokens"),
        N_("The sentence comes apart into tokens, and each token gets a number."),
        [
            Beat(
                N_(
                    "We will follow one sentence: “The mouse ate the cheese.” First, it is cut "
                    "into pieces called tokens."
                ),
                guessing.cut_up,
                2,
            ),
            Beat(
                N_(
                    "A common word is one token. A rare word, like “mousetrap”, is cut into "
                    "several."
                ),
                guessing.rare_word,
                2,
            ),
            Beat(
                N_(
                    "Our model keeps just the {tokens} tokens in its diary. Each has a number. To"
                    " the model, “cheese” is token {answer_number}."
                ),
                guessing.numbered,
            ),
        ],
    ),
    Scene(
        N_("A chance for each next token"),
        "next-word",
        N_("Lesson: the next word"),
        N_("Four tokens go into the model. A bar for each token that it knows comes out."),
        [
            Beat(
                N_("Now hide the end. The model has one job: to guess the token that comes next."),
                guessing.question,
            ),
            Beat(
                N_(
                    "It gives a chance to every token it knows. Here “cheese” gets {chance}. Most"
                    " tokens get almost none."
                ),
                guessing.chances,
                2,
            ),
            Beat(
                N_(
                    "Swap the mouse for a cat. The same weights now give “{other_word}” "
                    "{other_chance}. How do they do it?"
                ),
                guessing.other_chances,
            ),
        ],
    ),
    Scene(
        N_("One neuron"),
        "networks",
        N_("Lesson: neurons"),
        N_("Wires carry the inputs to one neuron. Its total passes through a bent line."),
        [
            Beat(
                N_(
                    "Inside, each token is swapped for two numbers. So our four tokens make "
                    "{inputs} inputs."
                ),
                guessing.neuron_inputs,
            ),
            Beat(
                N_(
                    "A neuron multiplies each input by a weight. It adds them all up, with one "
                    "more weight, the offset."
                ),
                guessing.neuron_sum,
                2,
            ),
            Beat(
                N_(
                    "Then comes a bend. A total below zero would become zero. Ours is {signal}, "
                    "so it is passed on."
                ),
                guessing.neuron_bend,
                2,
            ),
        ],
    ),
    Scene(
        N_("Layers"),
        "networks",
        N_("Lesson: layers"),
        N_(
            "Two columns of neurons are joined by wires. A signal runs from the tokens to the bars."
        ),
        [
            Beat(
                N_(
                    "Put {neurons} neurons side by side, and you have a layer. Each wire is a "
                    "weight."
                ),
                guessing.first_layer,
            ),
            Beat(
                N_("That layer feeds a second one, with a neuron for each token."),
                guessing.second_layer,
            ),
            Beat(
                N_(
                    "Numbers flow from left to right. The last totals are turned into chances. "
                    "That is one guess."
                ),
                guessing.forward,
                3,
            ),
        ],
    ),
    Scene(
        N_("It starts at random"),
        "next-word",
        N_("Lesson: the next word"),
        N_("The wires grow thin, and the bars all shrink or grow to about one size."),
        [
            Beat(
                N_(
                    "Who set the weights? No one did. Go back to before training, and they are "
                    "just random."
                ),
                learning.rewind,
                len(learning.REWIND),
            ),
            Beat(
                N_(
                    "So each token has about the same chance, near {even}. “Cheese” is about as "
                    "likely as “barked”."
                ),
                learning.even_chances,
            ),
            Beat(N_("Let it write now, and you get nonsense."), learning.babble, 4),
        ],
    ),
    Scene(
        N_("The real word gives the loss"),
        "line",
        N_("Lesson: the loop"),
        N_("A short purple bar is the chance of “cheese”. A long red bar is the gap up to 100%."),
        [
            Beat(
                N_(
                    "But the diary shows what really came next: “cheese”. The model gave that "
                    "only {at_first}."
                ),
                learning.real_word,
            ),
            Beat(
                N_(
                    "The gap shows how wrong it was. We score that with one number, the loss. "
                    "Lower is better."
                ),
                learning.the_gap,
            ),
            Beat(
                N_(
                    "No one has to write the answers. Each token in the text is the answer for "
                    "the ones before it."
                ),
                learning.every_token,
                5,
            ),
        ],
    ),
    Scene(
        N_("The blame flows back"),
        "downhill",
        N_("Lesson: nudges"),
        N_(
            "Red runs back along the wires. They thicken, and the chance of “cheese” climbs, then"
            " levels off."
        ),
        [
            Beat(
                N_(
                    "Blame for the gap flows back along the wires. Each weight gets a slope, "
                    "which shows the way to a lower loss."
                ),
                learning.backward,
                3,
            ),
            Beat(
                N_(
                    "The weights get one small nudge. “Cheese” goes from {at_first} to "
                    "{after_one}. It is not much."
                ),
                learning.one_nudge,
            ),
            Beat(
                N_(
                    "So do it again and again, for the whole diary. Guess, measure, nudge. This "
                    "is training."
                ),
                learning.early_nudges,
                len(learning.EARLY),
            ),
            Beat(
                N_("Watch the wires change. Small nudges add up."),
                learning.late_nudges,
                len(learning.LATE),
            ),
            Beat(
                N_(
                    "After {nudges} nudges, “cheese” has climbed to {chance}. But it levels off. "
                    "Why not 100%?"
                ),
                learning.curve,
                len(learning.CURVE),
            ),
            Beat(
                N_(
                    "In the diary, the mouse eats cheese only {usual_endings} times in {endings}."
                    " The chances have come to match the text."
                ),
                learning.other_endings,
            ),
        ],
    ),
    Scene(
        N_("A chat only reads the weights"),
        "your-chats",
        N_("Lesson: your chats"),
        N_("The grid of weights is locked. Beside it, a chat goes on, and no dot changes."),
        [
            Beat(N_("Then training stops. From here on, the weights are fixed."), using.locked, 2),
            Beat(
                N_(
                    "A chat only reads them. Tell the model that the mouse ate the jam, and "
                    "{changed_by_chat} weights change."
                ),
                using.chat,
                3,
            ),
            Beat(
                N_(
                    "Start a new chat, and “cheese” still gets {after_chat}. The model did not "
                    "learn from you."
                ),
                using.new_chat,
                2,
            ),
        ],
    ),
    Scene(
        N_("Chats may feed the next version"),
        "your-chats",
        N_("Lesson: your chats"),
        N_(
            "A switch turns on, and the chat joins the training text. A copy of the model trains "
            "on it."
        ),
        [
            Beat(
                N_(
                    "But a company may keep your chats, and train its next model on them. Often "
                    "there is a setting for this."
                ),
                using.saved_chat,
                2,
            ),
            Beat(
                N_(
                    "We add {copies} copies of that chat to the diary, and train version 2. Now "
                    "the weights do change."
                ),
                using.retraining,
                len(using.RETRAINING),
            ),
            Beat(
                N_(
                    "Version 2 gives “jam” {jam_after}. Version 1 is just as it was, and still "
                    "gives it {jam_before}."
                ),
                using.two_versions,
            ),
        ],
    ),
    Scene(
        N_("A random draw picks the word"),
        "sampling",
        N_("Lesson: random draws"),
        N_("The bars join into one strip. Marks fall on it, and most land on the longest part."),
        [
            Beat(
                N_(
                    "Back to version 1. How does it pick a word? Lay its chances end to end, in "
                    "one strip."
                ),
                using.end_to_end,
                2,
            ),
            Beat(
                N_("Drop a mark at random, and take the word it lands on: {first_draws}."),
                using.draws,
                FIRST_DRAWS,
            ),
            Beat(
                N_(
                    "In {draws} draws, “cheese” came up {usual_draws} times. That is why the same"
                    " question can get different answers."
                ),
                using.rain,
                len(using.RAIN),
            ),
        ],
    ),
    Scene(
        N_("Likely is not the same as true"),
        "sampling",
        N_("Lesson: false answers"),
        N_("The model’s sentence about the owl stands above the diary’s. The last words differ."),
        [
            Beat(
                N_(
                    "The model never read what the owl ate. Ask anyway, and it gives “{invented}”"
                    " a chance of {invented_chance}."
                ),
                using.unread,
                2,
            ),
            Beat(
                N_(
                    "We held back the diary’s last page. The owl ate the {truth}! A likely answer"
                    " can be false, so check the source."
                ),
                using.check,
                2,
            ),
            Beat(
                N_(
                    "That is the whole story: some numbers, and one loop that nudges them. Next, "
                    "you get to run it."
                ),
                using.the_loop,
                4,
            ),
        ],
    ),
]

# Each beat in order, with the number of its scene, from 0.
BEATS = [(place, beat) for place, scene in enumerate(SCENES) for beat in scene.beats]
OPENINGS = [sum(len(scene.beats) for scene in SCENES[:place]) for place in range(len(SCENES))]
