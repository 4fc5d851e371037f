package io.dorisgraph.internal.server.access;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.users.User;
import io.dorisgraph.internal.users.UserStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The users in a file of JSON, which is read again whenever it has changed. */
public final class UsersFile implements UserStore {
  private static final Logger LOG = LoggerFactory.getLogger(UsersFile.class);
  private static final ImmutableList<String> UNREAD = ImmutableList.of("unread");
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .build();

  private record Contents(List<User> users) {}

  private final Path path;
  private List<?> version = UNREAD;
  private Map<String, User> known = Map.of();

  public UsersFile(Path path) {
    this.path = path;
  }

  public Path path() {
    return path;
  }

  @Override
  public synchronized Optional<User> find(String name) {
    List<?> current = version();
    if (!current.equals(version)) {
      try {
        known = read();
        version = current;
      } catch (DorisGraphException e) {
        if (!known.isEmpty()) {
          LOG.warn("No one is let in until this is mended: {}", e.detail());
        }
        known = Map.of();
        version = UNREAD;
        // Not the same as an unknown user, whose open connections would be closed for good.
        throw new DorisGraphException(
            ErrorCode.UNAUTHENTICATED, "the server cannot read its users just now; try again");
      }
    }
    return Optional.ofNullable(known.get(name));
  }

  @Override
  public Map<String, User> read() {
    try {
      Map<String, User> users = new TreeMap<>();
      JSON.readValue(path.toFile(), Contents.class)
          .users()
          .forEach(user -> users.put(user.name(), user));
      return users;
    } catch (JacksonException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT,
          path
              + " is not a file of users as 'dorisgraph user' writes it"
              + (e.getLocation() == null ? "" : "; see its line " + e.getLocation().getLineNr()));
    } catch (IOException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT,
          "the file of users " + path + " cannot be read; make it with 'dorisgraph user add'",
          e);
    }
  }

  /**
   * Changes the file, or makes it. A server sees the old one or the new, and only its owner reads
   * it.
   */
  @Override
  public void update(Consumer<Map<String, User>> change) {
    Path file = path.toAbsolutePath();
    try (FileChannel turn =
        FileChannel.open(
            Path.of(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      turn.lock();
      Map<String, User> users = Files.exists(file) ? read() : new TreeMap<>();
      change.accept(users);
      Path draft = Files.createTempFile(requireNonNull(file.getParent()), "users", null);
      try {
        Files.write(
            draft,
            JSON.writerWithDefaultPrettyPrinter()
                .writeValueAsBytes(new Contents(List.copyOf(users.values()))),
            StandardOpenOption.WRITE,
            StandardOpenOption.SYNC);
        if (Files.exists(file)) {
          // Whoever runs this may not be the user that the server runs as.
          Files.setOwner(draft, Files.getOwner(file));
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT, "the file of users " + path + " cannot be written: " + e, e);
    }
  }

  private List<?> version() {
    try {
      BasicFileAttributes seen = Files.readAttributes(path, BasicFileAttributes.class);
      return Arrays.asList(seen.lastModifiedTime(), seen.size(), seen.fileKey());
    } catch (IOException e) {
      return List.of();
    }
  }
}
