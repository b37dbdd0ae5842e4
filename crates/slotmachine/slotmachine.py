"""Plays a slot machine (Swarthmore CS21, Lab 4).

The player starts with $10, and pays $2 to spin three reels. Symbols that
match win money. Play goes on until the player has $100, or cannot pay for
another pull.
"""

from random import choice

SYMBOLS = ["heart", "bar", "cherry", "bell"]

STARTING_MONEY = 10
PULL_COST = 2
GOAL = 100

JACKPOT = 50  # The dollars that three hearts pay.
THREE_ALIKE = 5  # The dollars that three of any other symbol pay.
TWO_ALIKE = 2  # The dollars that exactly two of a symbol pay.


def main() -> None:
    """Plays one game."""
    money = STARTING_MONEY
    print()
    while PULL_COST <= money < GOAL:
        show_money(money)
        reels = pull()
        payout = winnings(reels)
        show_pull(reels, payout)
        money = money - PULL_COST + payout

    show_money(money)
    if money >= GOAL:
        print(f"You have ${GOAL} or more. You win!")
    else:
        print("Not enough money to play again.")


def pull() -> list[str]:
    """Spins the three reels, and returns a list of the symbols they show."""
    return [choice(SYMBOLS), choice(SYMBOLS), choice(SYMBOLS)]


def winnings(reels: list[str]) -> int:
    """Returns the dollars that reels, a list of three symbols, pays."""
    left, middle, right = reels
    if reels == ["heart", "heart", "heart"]:
        return JACKPOT
    elif left == middle and middle == right:
        return THREE_ALIKE
    elif left == middle or middle == right or left == right:
        return TWO_ALIKE
    else:
        return 0


def show_money(money: int) -> None:
    """Prints the money that the player has."""
    print(f"------------- You currently have: ${money}")


def show_pull(reels: list[str], payout: int) -> None:
    """Prints the three symbols in reels, and their payout in dollars."""
    line = "||"
    for symbol in reels:
        line += label(symbol) + "||"
    print(line)
    print()
    if payout == 0:
        print("L-O-S-E")
    elif payout == TWO_ALIKE:
        print(f"two symbols match...you win ${payout}")
    else:
        print(f"winner! (${payout})")
    print(" ")


def label(symbol: str) -> str:
    """Returns symbol with the spaces that the handout prints around it."""
    if symbol == "bar":
        return " bar "
    elif symbol == "bell":
        return " bell"
    else:
        return symbol


main()
