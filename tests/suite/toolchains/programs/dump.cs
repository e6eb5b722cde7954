// Prints a `name value` line for each name in a spirv.cs.
class Dump {
    static void Main() {
        var top = typeof(Spv.Specification);
        Print(top);
        foreach (var type in top.GetNestedTypes()) Print(type);
    }

    static void Print(System.Type type) {
        foreach (var field in type.GetFields()) {
            if (!field.IsLiteral) continue;
            var value = field.GetRawConstantValue();
            System.Console.WriteLine(type + "." + field.Name + " " + value.GetType() + value);
        }
    }
}
