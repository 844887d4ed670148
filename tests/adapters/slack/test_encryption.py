from adapters.slack.encryption import Cipher


def test_a_value_of_any_length_opens_with_its_own_key_and_purpose_alone():
    for length in range(64):
        encrypted = Cipher("key", "purpose").encrypt(b"x" * length, now=0)
        assert Cipher("key", "purpose").decrypt(encrypted) == b"x" * length
        assert Cipher("another key", "purpose").decrypt(encrypted) is None
        assert Cipher("key", "another purpose").decrypt(encrypted) is None
