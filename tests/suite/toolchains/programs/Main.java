import org.khronos.spv.Spv;

class Main {
    public static void main(String[] arguments) {
        System.out.println(Spv.MagicNumber + " " + Spv.Op.OpIAdd + " " + Spv.Op.OpIAdd.value);
        System.out.println(Spv.Dim.Dim2D.value + " " + Spv.LoopControlMask.MaskNone.value + " " + Spv.Op.Max.value);
    }
}
