def share_right(shown):
    made, right = shown.numbers("made # predictions, and # of them")
    return right / made
