package stand_in;

import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.runner.JUnitCore;

/** Starts Robolectric, and hands the phone that it makes to jvm.rs. Robolectric loads every other class a second time. */
final class Launcher implements Consumer<Object> {
    /** It returns only if it fails. */
    static String launch() {
        System.getProperties().put("script", new Launcher());
        return JUnitCore.runClasses(Phone.class).getFailures().stream().map(it -> it.getTrace()).collect(Collectors.joining());
    }

    @Override
    public native void accept(Object phone);
}
