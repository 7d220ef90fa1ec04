"""What the first lesson says, in the words of the device in hand."""

from slaptable.rules.cards import JACK, QUEEN
from slaptable.session.practice.first_lesson import FirstLesson, Topic
from slaptable.ui.input.device_words import DeviceWords, opening


def coach_words(lesson: FirstLesson, device: DeviceWords) -> str:
    visible, topic = lesson.game.visible, lesson.topic
    pile, slap = visible.pile, device.slap
    flip = f"{opening(device.flip)} to flip." if device.flip else "The table flips for you."
    has_turn = lesson.game.referee.game.turn == lesson.learner and not visible.face_down
    flip = f"\n{flip}" if has_turn else ""
    if topic is Topic.DONE:
        return "Your jack won the last pile.\nThat is the whole game!"
    if topic is Topic.CHALLENGE:
        return _challenge(lesson, flip)
    if topic is Topic.BURN:
        if len(pile) < 2:
            return f"Good! Now to try a mistake.{flip}"
        return f"Close does not count.\nSlap anyway: {slap}."
    if lesson.game.referee.game.patterns and not visible.face_down:
        seen = "Two sevens: a double!" if topic is Topic.DOUBLE else "5, 9, 5: a sandwich!"
        return f"{seen}\n{opening(slap)}!"
    if visible.bad_slaps:
        return f"Not yet! That cost you a card.{flip}"
    if topic is Topic.SANDWICH:
        if not pile:
            return f"Yours! Next comes a sandwich.{flip}"
        return f"Watch for a pair with one between.{flip}"
    if topic is Topic.DOUBLE:
        return f"Watch for two of a kind in a row.{flip}"
    return f"{'Take turns to lay a card.' if pile else 'To win, take all the cards.'}{flip}"


def _challenge(lesson: FirstLesson, flip: str) -> str:
    ranks = [card.rank for card in lesson.game.visible.pile]
    if JACK in ranks:
        return "A jack! Now the dealer\nhas one chance to answer you."
    if QUEEN in ranks:
        return f"A challenge! Find a J, Q, K or A.{flip}"
    cost = (
        "A bad slap burns one of your cards" if lesson.has_burned else "Wise! It would burn a card"
    )
    return f"{cost}.{flip}"
