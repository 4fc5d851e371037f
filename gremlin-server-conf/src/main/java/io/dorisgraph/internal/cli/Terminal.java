package io.dorisgraph.internal.cli;

import com.google.common.primitives.Ints;
import java.io.File;
import java.util.Optional;
import java.util.OptionalInt;
import org.jline.nativ.CLibrary;
import org.jline.nativ.JLineNativeLoader;
import org.jline.nativ.Kernel32;

/**
 * Whether a person is at one of the standard streams. {@link System#console()} cannot say: it knows
 * nothing of standard error, and on JDK 22 to 24 takes a pipe for a terminal.
 */
enum Terminal {
  INPUT,
  OUTPUT,
  ERROR;

  private static final int USUAL_COLUMNS = 80;
  private static final boolean WINDOWS = System.getProperty("os.name", "").startsWith("Windows");

  /** Nothing if no one is there to type it. */
  static Optional<String> askSecret(String prompt) {
    if (!INPUT.isAttached()) {
      return Optional.empty();
    }
    Shutdown.atOnce();
    try {
      return Optional.ofNullable(System.console())
          .map(console -> console.readPassword("%s", prompt))
          .map(String::new);
    } finally {
      Shutdown.inOrder();
    }
  }

  boolean isAttached() {
    try {
      int answer = WINDOWS ? Kernel32.isatty(descriptor()) : CLibrary.isatty(descriptor());
      deleteUnpackedLibrary();
      return answer != 0;
    } catch (LinkageError e) {
      // JLine has no library for this platform. Plain output is right anywhere.
      return false;
    }
  }

  /** How wide the terminal is now. Nothing for a pipe or a file. */
  OptionalInt columns() {
    if (!isAttached()) {
      return OptionalInt.empty();
    }
    int reported = WINDOWS ? windowsColumns() : CLibrary.getTerminalWidth(descriptor());
    return OptionalInt.of(
        reported > 0
            ? reported
            : Optional.ofNullable(System.getenv("COLUMNS"))
                .map(Ints::tryParse)
                .filter(given -> given > 0)
                .orElse(USUAL_COLUMNS));
  }

  /** JLine would delete it only at an orderly exit. Once it is loaded, it needs no file. */
  private static void deleteUnpackedLibrary() {
    if (JLineNativeLoader.getNativeLibrarySourceUrl() != null) {
      String library = JLineNativeLoader.getNativeLibraryPath();
      new File(library).delete();
      new File(library + ".lck").delete();
    }
  }

  private int descriptor() {
    return switch (this) {
      case INPUT -> 0;
      case OUTPUT -> 1;
      case ERROR -> 2;
    };
  }

  private int windowsColumns() {
    var screen = new Kernel32.CONSOLE_SCREEN_BUFFER_INFO();
    long handle =
        Kernel32.GetStdHandle(
            this == ERROR ? Kernel32.STD_ERROR_HANDLE : Kernel32.STD_OUTPUT_HANDLE);
    return Kernel32.GetConsoleScreenBufferInfo(handle, screen) == 0 ? 0 : screen.windowWidth();
  }
}
