table = base
