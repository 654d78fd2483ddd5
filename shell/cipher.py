"""The encryption that a server may ask for at login. The secret never leaves this module."""

import secrets

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.decrepit.ciphers.modes import CFB8
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from cryptography.hazmat.primitives.serialization import load_der_public_key

from blockwright.core.wire.codec import Fields
from blockwright.core.wire.errors import BadData


class Encryption:
    """`response` goes to the server in the clear; every byte after it is enciphered."""

    def __init__(self, request: Fields) -> None:
        secret = secrets.token_bytes(16)
        try:
            key = load_der_public_key(request["publicKey"])
            if not isinstance(key, rsa.RSAPublicKey):
                raise ValueError("not RSA")
            self.response: Fields = {
                "sharedSecret": key.encrypt(secret, padding.PKCS1v15()),
                "verifyToken": key.encrypt(request["verifyToken"], padding.PKCS1v15()),
            }
        except (ValueError, UnsupportedAlgorithm):
            raise BadData("its public key is unusable") from None
        cipher = Cipher(algorithms.AES(secret), CFB8(secret))
        self.encipher, self.decipher = cipher.encryptor().update, cipher.decryptor().update
