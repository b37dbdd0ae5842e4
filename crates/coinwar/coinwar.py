"""Simulates a coin war (Swarthmore CS21, Lab 4).

Players A and B start with the same number of coins. In each round both flip
one. If the faces differ, A keeps both coins; if they are the same, B does.
The game ends when one player has all the coins.
"""

from random import choice

FACES = ["Heads", "Tails"]


def main() -> None:
    """Plays one game."""
    print("\nCoin War Simulator...\n")
    coins_a = ask_coins()
    coins_b = coins_a
    round_number = 1

    while coins_a > 0 and coins_b > 0:
        print(f"\nRound {round_number:2}:  A={coins_a}   B={coins_b}")
        face_a = choice(FACES)
        face_b = choice(FACES)
        print(f" -- {face_a} {face_b} --")
        if face_a == face_b:
            print("----> SAME: B wins")
            coins_a -= 1
            coins_b += 1
        else:
            print("----> DIFFERENT: A wins")
            coins_a += 1
            coins_b -= 1
        round_number += 1

    if coins_b == 0:
        print("\n**** Player A wins the game! ****")
    else:
        print("\n**** Player B wins the game! ****")


def ask_coins() -> int:
    """Asks for the coins that each player starts with, and returns them."""
    prompt = "How many coins for each player? "
    answer = input(prompt).strip()
    while not answer.isdecimal() or int(answer) < 1:
        print("Please type a whole number, 1 or more.")
        answer = input(prompt).strip()
    return int(answer)


main()
