namespace gamesolve {}
