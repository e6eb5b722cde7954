ROW(IAdd, 128) // -> IntegerAdd
ROW(ISub, 130)
