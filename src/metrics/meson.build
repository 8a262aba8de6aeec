metrics = base
