import java.lang.reflect.Field;
import org.khronos.spv.Spv;

/** Prints each name of the binding with its value. */
public class Dump {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        for (Field constant : Spv.class.getFields()) {
            System.out.println(constant.getName() + " " + constant.get(null));
        }
        for (Class<?> kind : Spv.class.getClasses()) {
            for (Object member : kind.getEnumConstants()) {
                System.out.println(kind.getSimpleName() + "." + member + " " + kind.getField("value").get(member));
            }
        }
    }
}
