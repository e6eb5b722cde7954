// Prints a `name value` line for each name in a spv.d.
import core.stdc.stdio;
static import spv;

void main() {
    static foreach (name; __traits(allMembers, spv)) {
        static if (is(__traits(getMember, spv, name) == enum)) {
            static foreach (member; __traits(allMembers, __traits(getMember, spv, name)))
                printf("%s.%s %u\n", name.ptr, member.ptr,
                    cast(uint) __traits(getMember, __traits(getMember, spv, name), member));
        } else static if (name != "object") {
            printf("%s %u\n", name.ptr, __traits(getMember, spv, name));
        }
    }
}
