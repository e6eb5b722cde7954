# Prints each line of code in a spirv.bf, after the enum that it is in.
/ enum / { scope = $NF }
!/^ *(\/\/|$)/ && !/Revision/ {
    $1 = $1
    print (/=/ && !/const/ ? scope : "-"), $0
}
